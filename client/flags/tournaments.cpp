#include <map>

#include "client/flags/flags.hpp"

namespace tilebout::commands {
namespace {

constexpr double most_minutes = 12 * 60;
constexpr double latest_start_minutes = 30 * 24 * 60;

// For add_choice.
template <class Value>
auto one_of(std::map<std::string, Value> choices) {
  return [choices = std::move(choices)](const std::string& name) {
    const auto found = choices.find(name);
    return found == choices.end() ? std::nullopt : std::optional{found->second};
  };
}

CLI::App& add_about_one(CLI::App& app, Flags& flags, const char* name, const char* help) {
  CLI::App& sub = *app.add_subcommand(name, help);
  sub.add_option("ID", flags.tournament.id, "The tournament's id or link")->required();
  add_server(sub, flags.match.server);
  return sub;
}

void add_create(CLI::App& app, Flags& flags) {
  TournamentFlags& own = flags.tournament;
  CLI::App& sub = *app.add_subcommand("create", "Create one, and print its id and its links");
  add_server(sub, flags.match.server);
  add_name(sub, flags.match, "The host, who need not play. A new name is registered");
  sub.add_option("--title", own.title, "1 to 80 characters")->required();
  add_choice(sub, "--format", own.format,
             one_of<v1::TournamentFormat>({{"arena", v1::TOURNAMENT_FORMAT_ARENA},
                                           {"swiss", v1::TOURNAMENT_FORMAT_SWISS},
                                           {"round-robin", v1::TOURNAMENT_FORMAT_ROUND_ROBIN},
                                           {"knockout", v1::TOURNAMENT_FORMAT_KNOCKOUT},
                                           {"time-attack", v1::TOURNAMENT_FORMAT_TIME_ATTACK}}),
             "arena, swiss, round-robin, knockout or time-attack", "swiss");
  add_choice(sub, "--for", own.eligibility,
             one_of<v1::Eligibility>({{"people", v1::ELIGIBILITY_PEOPLE},
                                      {"bots", v1::ELIGIBILITY_BOTS},
                                      {"all", v1::ELIGIBILITY_ALL}}),
             "people, bots or all", "all");
  add_number(sub, "--minutes", own.minutes, 0.0, most_minutes,
             "How long an arena or a time attack lasts (30)");
  sub.add_option("--board", own.board, "Of a time attack: 4x4, 3x3, 3x4 or 2x4 (4x4)")
      ->type_name("BOARD");
  add_number(sub, "--rounds", own.rounds, 1, 20, "Of a Swiss (to suit the field)");
  add_number(sub, "--first-to", flags.match.first_to, 1, 7,
             "Make each pairing of a round a series to this many wins");
  add_number(sub, "--starts-in", own.starts_in_minutes, 0.01, latest_start_minutes,
             "Start by itself (when the host says)")
      ->type_name("MINUTES");
  sub.add_flag("--rated", own.rated, "Rate its matches: standard rules, for people or for bots");
  sub.add_flag("--unlisted", own.unlisted, "Only its id or link leads to it");
  add_mode(sub, flags.match.rules.mode);
  add_rules(sub, flags.match.rules, "Other rules, unrated");
  sub.footer(
      "In a time attack the best score counts or, with --target, the least time to that tile.");
  sub.callback([&] {
    for (const char* name :
         {"--mode", "--size", "--time", "--increment", "--idle", "--first-to", "--rated"}) {
      if (sub.count(name) > 0 && own.rule_of_matches.empty()) own.rule_of_matches = name;
    }
    create_tournament(flags.match, own);
  });
}

void add_results(CLI::App& app, Flags& flags) {
  TournamentFlags& own = flags.tournament;
  CLI::App& list = *app.add_subcommand("list", "List them, newest first");
  add_server(list, flags.match.server);
  add_choice(
      list, "--state", own.state,
      one_of<std::string>({{"open", "open"}, {"running", "running"}, {"finished", "finished"}}),
      "open, running or finished", "all");
  list.add_option("--player", own.player, "Those that this player entered")->type_name("NAME");
  add_number(list, "--top", own.top, 1, 10'000, "How many to show (20)");
  list.callback([&] { list_tournaments(flags.match.server, flags.tournament); });

  CLI::App& show = add_about_one(app, flags, "show", "Print the standings and the pairings");
  show.add_option("--player", own.player, "Only this entrant's")->type_name("NAME");
  add_number(show, "--round", own.round, 1, 1'000'000, "Only this round's pairings");
  add_choice(show, "--format", own.csv, one_of<bool>({{"text", false}, {"csv", true}}),
             "text or csv", "text");
  show.callback([&] { show_tournament(flags.match.server, flags.tournament); });
}

void add_controls(CLI::App& app, Flags& flags) {
  using Manage = v1::ManageTournament;
  const auto add = [&](const char* name, Manage::Action action, const char* help) -> CLI::App& {
    CLI::App& sub = add_about_one(app, flags, name, help);
    add_name(sub, flags.match, "The host");
    return *sub.callback(
        [&flags, action] { manage_tournament(flags.match, flags.tournament, action); });
  };
  add("start", Manage::ACTION_START, "Start it now");
  add("hold", Manage::ACTION_HOLD, "Begin no new pairing, for up to an hour");
  add("resume", Manage::ACTION_RESUME, "End a hold");
  add("remove", Manage::ACTION_REMOVE, "Remove an entrant for good")
      .add_option("ENTRANT", flags.tournament.player, "The entrant's name")
      ->required();
  add("finish", Manage::ACTION_FINISH, "Finish it early; running matches and open runs count");
  add("cancel", Manage::ACTION_CANCEL, "Cancel it, and abort its matches");

  CLI::App& leave = add_about_one(app, flags, "leave", "Withdraw from one that you have entered");
  add_name(leave, flags.match, "The entrant");
  leave.callback([&] { leave_tournament(flags.match, flags.tournament); });
}

}  // namespace

void add_for_tournaments(CLI::App& app, Flags& flags) {
  CLI::App& sub = *app.add_subcommand("tournament", "Create, show and manage tournaments");
  sub.require_subcommand(0, 1);
  sub.footer("To take part: tilebout play --tournament ID, or tilebout bot --tournament ID");
  add_create(sub, flags);
  add_results(sub, flags);
  add_controls(sub, flags);
  sub.callback([&sub] {
    if (sub.get_subcommands().empty()) throw CLI::CallForHelp{};
  });
}

}  // namespace tilebout::commands
