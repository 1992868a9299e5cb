#include "client/commands/replays.hpp"
#include "client/flags/flags.hpp"

namespace tilebout::commands {
namespace {

void add_playing(CLI::App& app, Flags& flags) {
  CLI::App* sub = app.add_subcommand("play", "Play a match");
  add_match(*sub, flags.match);
  sub->callback([&] { play(flags.match); });
}

std::optional<ReviewFormat> review_format_named(const std::string& name) {
  if (name == "json") return ReviewFormat::json;
  return name == "text" ? std::optional{ReviewFormat::text} : std::nullopt;
}

void add_review(CLI::App& app, Flags& flags) {
  CLI::App* sub =
      app.add_subcommand("review", "Show the mistakes and the luck of a finished match or run");
  sub->add_option("FILE", flags.subject,
                  "A replay file, ours or 2048verse's, - for standard input, or an id")
      ->required();
  add_choice(*sub, "--format", flags.review_format, review_format_named, "text or json", "text");
  add_server(*sub, flags.match.server);
  sub->callback([&] { review_game(flags.match.server, flags.subject, flags.review_format); });
}

void add_looking(CLI::App& app, Flags& flags) {
  ServerFlags& server = flags.match.server;
  CLI::App* sub = app.add_subcommand("watch", "Watch a live match, or a series to its end");
  sub->add_option("ID", flags.subject, "Of a match or a series; without one, pick from a list");
  add_server(*sub, server);
  sub->callback([&] { watch(server, flags.subject); });

  sub = app.add_subcommand("series", "List the matches of a series, with their ids for `replay`");
  sub->add_option("ID", flags.subject, "Its id or its link")->required();
  add_server(*sub, server);
  sub->callback([&] { series(server, flags.subject); });

  sub = app.add_subcommand("replay", "Step through a finished match or run, with the best moves");
  sub->add_option("FILE", flags.subject, "A replay file, ours or 2048verse's, or an id")
      ->required();
  add_server(*sub, server);
  sub->callback([&] { replay(server, flags.subject); });

  add_review(app, flags);

  sub = app.add_subcommand("verify",
                           "Check the seed of a match or a run, and play it again by the rules");
  sub->add_option(
         "FILE", flags.subjects,
         "Replay files, ours or 2048verse's, folders of them, - for standard input, or ids")
      ->required();
  add_server(*sub, server);
  sub->callback([&] { verify(server, flags.subjects); });

  sub = app.add_subcommand("leaderboard", "Show a mode's ladder; ? marks a provisional rating");
  add_mode(*sub, flags.match.rules.mode);
  sub->add_flag("--bots", flags.bots, "The bots' ladder");
  add_number(*sub, "--top", flags.top, 1, 1'000'000, "How many to show (20)");
  add_server(*sub, server);
  sub->callback([&] { leaderboard(server, flags.match.rules.mode, flags.bots, flags.top); });
}

}  // namespace

void add_for_players(CLI::App& app, Flags& flags) {
  add_playing(app, flags);
  add_for_solo(app, flags);
  add_looking(app, flags);
  add_for_accounts(app, flags);
}

}  // namespace tilebout::commands
