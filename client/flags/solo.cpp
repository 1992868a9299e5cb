#include "client/flags/flags.hpp"

namespace tilebout::commands {
namespace {

constexpr const char* run_boards_help = "4x4, 3x3, 3x4 or 2x4, rows first";

std::optional<std::string> period_named(const std::string& name) {
  return name == "day" || name == "week" || name == "all" ? std::optional{name} : std::nullopt;
}

// Only a flag takes `solo` to a server, and never $TILEBOUT_SERVER alone.
void add_solo(CLI::App& app, Flags& flags) {
  SoloFlags& own = flags.solo;
  CLI::App* sub = app.add_subcommand("solo", "Play the classic game, offline or for the records");
  CLI::Option* size = sub->add_option("--size", own.size, "Cells along a side, 2 to 16 (4)")
                          ->transform(without_leading_zeros);
  CLI::Option* board =
      sub->add_option("--board", own.board, "Rows and columns; a server has 4x4, 3x3, 3x4 and 2x4")
          ->type_name("3x4")
          ->excludes(size);

  sub->option_defaults()->group("Offline");
  sub->add_option("--target", own.target, "The tile that wins (2048)")
      ->transform(without_leading_zeros);
  sub->add_option("--seed", own.seed, "The same seed and moves give the same game")
      ->transform(without_leading_zeros);
  sub->add_flag("--timed", own.timed, "A speedrun: a timer, splits, bests and no undo");

  sub->option_defaults()->group("On a server, which any of these asks for");
  add_server(*sub, flags.match.server);
  sub->get_option("--server")->expected(0, 1)->default_str(flags.match.server.address);
  add_name(*sub, flags.match, "Play under this name; a new one takes over your bests as a guest");
  sub->add_option("--ghost", own.ghost, "Race the recording of a finished run, by its id or link")
      ->type_name("ID")
      ->excludes(size, board);

  sub->callback([&flags, sub] {
    const auto first_given = [sub](const std::vector<std::string>& names) {
      const auto found = std::ranges::find_if(
          names, [sub](const std::string& name) { return sub->count(name) > 0; });
      return found == names.end() ? "" : *found;
    };
    const std::string online =
        first_given({"--server", "--ca-file", "--invitation", "--name", "--token-file", "--ghost"});
    const std::string offline = first_given({"--target", "--seed", "--timed"});
    if (online.empty()) return solo_offline(flags.solo);
    if (!offline.empty()) {
      throw CLI::ValidationError{offline + " is for the offline game, and " + online +
                                 " for a run on a server"};
    }
    solo_on_server(flags.match, flags.solo);
  });
}

void add_records(CLI::App& app, Flags& flags) {
  RecordFlags& own = flags.records;
  CLI::App* sub = app.add_subcommand("records", "Show the best scores or times of solo runs");
  CLI::Option* board =
      sub->add_option("--board", own.table.board, std::string{run_boards_help} + " (4x4)");
  CLI::Option* tile = add_number(*sub, "--tile", own.table.tile, 1, 1 << 20,
                                 "The least times to this milestone, in place of the scores");
  CLI::Option* period =
      add_choice(*sub, "--period", own.table.period, period_named, "day, week or all", "all");
  CLI::Option* bots = sub->add_flag("--bots", own.table.bots, "The bots' table");
  sub->add_option_function<std::string>(
         "--ghost", [&own](const std::string& typed) { own.table.ghost_id = id_in(typed); },
         "Who has raced the recording of this run, and how they did")
      ->type_name("ID")
      ->excludes(board, tile, period, bots);
  sub->add_option("--name", own.name, "Show this player's place (yours as a guest)");
  add_number(*sub, "--top", own.top, 1, 10'000, "How many to show (20)");
  add_server(*sub, flags.match.server);
  sub->callback([&] { records(flags.match.server, flags.records); });
}

void add_runs(CLI::App& app, Flags& flags) {
  CLI::App* sub = app.add_subcommand("runs", "List a player's bests and runs, newest first");
  sub->add_option("NAME", flags.subject, "The player")->required();
  sub->add_option("--board", flags.solo.board, std::string{run_boards_help} + " (all)");
  add_number(*sub, "--top", flags.top, 1, 10'000, "How many runs to show (20)");
  add_server(*sub, flags.match.server);
  sub->callback([&] { runs(flags.match.server, flags.subject, flags.solo.board, flags.top); });
}

}  // namespace

void add_for_solo(CLI::App& app, Flags& flags) {
  add_solo(app, flags);
  add_records(app, flags);
  add_runs(app, flags);
}

void add_bot_solo(CLI::App& bot, SoloFlags& flags) {
  bot.option_defaults()->group("Solo");
  CLI::Option* solo =
      bot.add_flag("--solo")->description("Play a solo run, or as many as --matches says");
  bot.add_option("--board", flags.board, std::string{run_boards_help} + " (4x4)")->needs(solo);
  for (const char* flag :
       {"--mode", "--rules-version", "--house", "--challenge", "--join", "--first-to",
        "--tournament", "--size", "--target", "--time", "--increment", "--idle"}) {
    solo->excludes(bot.get_option(flag));
  }
}

}  // namespace tilebout::commands
