// The flags of `tilebout`. What each subcommand does is in commands/.

#include <CLI/CLI.hpp>
#include <cmath>
#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/slide.hpp"
#include "proto/text.hpp"

namespace tilebout::commands {
namespace {

// Holds every subcommand's values while the command line is read.
struct Flags {
  MatchFlags match;
  SoloFlags solo;
  bots::Strategy strategy = bots::Strategy::searching;
  int matches = 1;
  std::string subject;
  bool bots = false;
  int top = 20;
  load::Plan load;
};

// One of the things that `find` knows by name, in any letter case.
template <class Value, class Find>
void add_choice(CLI::App& app, const std::string& flag, Value& value, Find find,
                const std::string& choices, const std::string& usual) {
  const auto read = [&value, find, flag, choices](const std::string& name) {
    const auto found = find(wire::lower_case(name));
    if (!found) throw CLI::ValidationError{flag, "\"" + name + "\" is not " + choices};
    value = *found;
  };
  app.add_option_function<std::string>(flag, read, choices + " (" + usual + ")")->type_name("NAME");
}

template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Number& value,
                        std::type_identity_t<Number> least, std::type_identity_t<Number> most,
                        const std::string& help) {
  return app.add_option(flag, value, help)->check(CLI::Range(least, most).description(""));
}

void add_seconds(CLI::App& app, const std::string& flag, std::optional<std::int64_t>& milliseconds,
                 const std::string& help) {
  app.add_option_function<double>(
         flag, [&milliseconds](double seconds) { milliseconds = std::llround(seconds * 1'000); },
         help)
      ->type_name("SECONDS");
}

void add_mode(CLI::App& app, Mode& mode) {
  add_choice(app, "--mode", mode, mode_named, "race, battle or duel", "battle");
}

// Not by CLI11's `envname`: it reads the variable for the subcommands that were not named too, and
// would write it over the flag.
CLI::Option* add_inherited(CLI::App& app, const std::string& flag, const std::string& variable,
                           std::string& value, const std::string& help) {
  const char* inherited = ::secure_getenv(variable.c_str());
  if (inherited != nullptr && *inherited != '\0') value = inherited;
  return app.add_option(flag, value, help + "; also $" + variable);
}

void add_server(CLI::App& app, ServerFlags& server) {
  add_inherited(app, "--server", "TILEBOUT_SERVER", server.address,
                "host, host:port or a URL (127.0.0.1:2048)")
      ->type_name("ADDRESS");
  add_inherited(app, "--ca-file", "TILEBOUT_CA_FILE", server.ca_file,
                "Trust this private certificate authority, in PEM")
      ->type_name("FILE");
}

void add_match(CLI::App& app, MatchFlags& flags) {
  add_server(app, flags.server);
  app.add_option("--name", flags.name,
                 "Play rated under this name, and register it the first time");
  app.add_option("--token-file", flags.token_file, "Keep the token here, not in the config folder")
      ->type_name("FILE");
  add_mode(app, flags.rules.mode);
  CLI::Option* house = app.add_option("--house", flags.house_level, "Play the house bot, 1 to 5")
                           ->check(CLI::Range(1, 5).description(""))
                           ->type_name("LEVEL");
  CLI::Option* challenge =
      app.add_flag("--challenge", flags.challenge, "Get a code for a friend")->excludes(house);
  app.add_option("--join", flags.join, "Join a friend's challenge")
      ->type_name("CODE")
      ->excludes(house, challenge);

  app.option_defaults()->group("Other rules, unrated");
  app.add_option("--size", flags.rules.board_size, "Cells along a side, 3 to 8");
  app.add_option("--target", flags.rules.target_tile, "The tile that wins a race");
  add_seconds(app, "--time", flags.rules.time_limit_ms, "For the match or, in a duel, each seat");
  add_seconds(app, "--increment", flags.rules.increment_ms, "Gained with each move of a duel");
  add_seconds(app, "--idle", flags.rules.idle_limit_ms, "Without a move, a race or battle is lost");
}

void add_playing(CLI::App& app, Flags& flags) {
  CLI::App* sub = app.add_subcommand("play", "Play a match");
  add_match(*sub, flags.match);
  sub->callback([&] { play(flags.match); });

  sub = app.add_subcommand("solo", "Play the classic game, with no server");
  sub->add_option("--size", flags.solo.size, "Cells along a side, 2 to 16 (4)");
  sub->add_option("--target", flags.solo.target, "The tile that wins (2048)");
  sub->add_option("--seed", flags.solo.seed, "The same seed and moves give the same game");
  sub->add_flag("--timed", flags.solo.timed, "A speedrun: a timer, splits, bests and no undo");
  sub->callback([&] { solo(flags.solo); });

  sub = app.add_subcommand("bot", "Let a built-in strategy play, with no screen");
  add_choice(*sub, "--strategy", flags.strategy, bots::strategy_named,
             "random, greedy, steady, searching or expectimax", "searching");
  add_number(*sub, "--matches", flags.matches, 0, 1'000'000'000,
             "How many to play; 0 goes on until stopped (1)");
  add_match(*sub, flags.match);
  sub->callback([&] { bot(flags.match, flags.strategy, flags.matches); });
}

void add_looking(CLI::App& app, Flags& flags) {
  ServerFlags& server = flags.match.server;
  CLI::App* sub = app.add_subcommand("watch", "Watch a live match");
  sub->add_option("MATCH", flags.subject, "Its id; without one, pick from a list");
  add_server(*sub, server);
  sub->callback([&] { watch(server, flags.subject); });

  sub = app.add_subcommand("replay", "Step through a finished match");
  sub->add_option("FILE", flags.subject, "A replay file, or a match's id")->required();
  add_server(*sub, server);
  sub->callback([&] { replay(server, flags.subject); });

  sub = app.add_subcommand("verify", "Check a match's seed, and play it again by the rules");
  sub->add_option("FILE", flags.subject, "A replay file, - for standard input, or a match's id")
      ->required();
  add_server(*sub, server);
  sub->callback([&] { verify(server, flags.subject); });

  sub = app.add_subcommand("leaderboard", "Show a mode's ladder; ? marks a provisional rating");
  add_mode(*sub, flags.match.rules.mode);
  sub->add_flag("--bots", flags.bots, "The bots' ladder");
  add_number(*sub, "--top", flags.top, 1, 1'000'000, "How many to show (20)");
  add_server(*sub, server);
  sub->callback([&] { leaderboard(server, flags.match.rules.mode, flags.bots, flags.top); });

  sub = app.add_subcommand("slide", "Answer slides, one JSON object a line, on standard input");
  sub->footer(R"(Example: {"board": [[2,2],[0,0]], "direction": "left"})");
  sub->callback([] { slide(std::cin, std::cout); });
}

void add_load(CLI::App& app, Flags& flags) {
  load::Plan& plan = flags.load;
  CLI::App* sub = app.add_subcommand("load", "Put a server under load with real races");
  add_number(*sub, "--players", plan.players, 0, 1'000'000, "How many play (100)");
  add_number(*sub, "--rate", plan.rate, 0, 10'000, "Each one's moves a second; 0 is flat out (5)");
  add_number(*sub, "--seconds", plan.seconds, 0.1, 1e6, "From when all are in (10)");
  add_number(*sub, "--spectators", plan.spectators, 0, 1'000'000, "How many watch one match (0)");
  add_number(*sub, "--idlers", plan.idlers, 0, 1'000'000, "How many only stay connected (0)");
  add_number(*sub, "--churn", plan.churn_percent, 0, 100,
             "The percentage that leave after a match, for a new player to come (0)");
  sub->add_flag("--json-messages", plan.json_messages, "Speak JSON, as browsers do");
  sub->add_flag("--json", plan.json_report, "Print the report as JSON");
  add_server(*sub, flags.match.server);
  sub->callback([&] { load(flags.match.server, flags.load); });
}

int run(int argc, const char* const* argv) {
  Flags flags;
  CLI::App app{"Head-to-head 2048.", "tilebout"};
  app.set_version_flag("--version", "tilebout " TILEBOUT_VERSION);
  app.require_subcommand(0, 1);
  add_playing(app, flags);
  add_looking(app, flags);
  add_load(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    return app.exit(answered);
  }
  if (app.get_subcommands().empty()) std::cout << app.help();
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return 0;
}

}  // namespace
}  // namespace tilebout::commands

int main(int argc, char** argv) {
  try {
    return tilebout::commands::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tilebout: " << tilebout::wire::printable(error.what(), 1'000) << '\n';
    return 1;
  }
}
