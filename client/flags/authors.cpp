#include <iostream>
#include <thread>

#include "client/commands/slide.hpp"
#include "client/flags/flags.hpp"
#include "engine/bots/master/game.hpp"
#include "engine/bots/master/master.hpp"

namespace tilebout::commands {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

void add_threads(CLI::App& app, int& threads) {
  threads = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  add_number(app, "--threads", threads, 1, 1'024, "(the cores)");
}

void add_program_options(CLI::App& app, client::ProgramOptions& options) {
  const auto add = [&](const char* flag, std::chrono::milliseconds& limit, const char* help) {
    app.add_option_function<int>(
           flag, [&limit](int ms) { limit = MatchTime{ms}; }, help)
        ->transform(without_leading_zeros)
        ->check(CLI::Range(1, 3'600'000).description(""))
        ->type_name("N");
  };
  add("--decision-ms", options.decision, "A program's time for each decision (1000)");
  add("--start-ms", options.start_up, "And for its first, with starting up (10000)");
  app.add_flag("--feedback", options.feedback,
               "A program is told each result, and may add a note to an answer");
}

void add_effort(CLI::App& app, std::optional<int>& effort) {
  add_number(app, "--effort", effort, 1, bots::most_effort,
             fmt::format("Master searches so many times as much, up to {} (1)", bots::most_effort));
}

std::string refuse_blank(const std::string& text) {
  return wire::trimmed(text).empty() ? "it is empty" : "";
}

void add_bot(CLI::App& app, Flags& flags) {
  BotFlags& own = flags.bot;
  CLI::App* sub = app.add_subcommand("bot", "Let a bot play on a server, with no screen");
  CLI::Option* strategy =
      add_choice(*sub, "--strategy", own.strategy, bots::strategy_named,
                 "random, greedy, steady, searching, expectimax or master", "searching");
  add_effort(*sub, own.effort);
  CLI::Option* weights =
      sub->add_option("--weights", own.weights, "Expectimax, with a network from `train`")
          ->type_name("FILE")
          ->check(refuse_blank)
          ->excludes(strategy);
  sub->add_option("--exec", own.command, "Your own program: a JSON line in, a direction out")
      ->type_name("COMMAND")
      ->check(refuse_blank)
      ->excludes(strategy, weights);
  add_program_options(*sub, own.programs);
  add_number(*sub, "--matches", own.matches, 0, int{billion},
             "How many matches, or series, to play; 0 goes on until stopped (1, and 0 with --exec "
             "but no --first-to)");
  CLI::Option* or_house = sub->add_flag(
      "--or-house", own.or_house, "After 10 s in the queue, play the nearest house level, rated");
  add_match(*sub, flags.match);
  sub->get_option("--tournament")->excludes("--matches");
  add_bot_solo(*sub, flags.solo);
  or_house->excludes("--house", "--challenge", "--join", "--tournament", "--solo");
  sub->callback([&flags, sub] {
    if (sub->count("--solo") > 0) return bot_solo(flags.match, flags.bot, flags.solo);
    bot(flags.match, flags.bot);
  });
}

std::optional<arena::Format> format_named(const std::string& name) {
  if (name == "csv") return arena::Format::csv;
  if (name == "json") return arena::Format::json;
  return name == "text" ? std::optional{arena::Format::text} : std::nullopt;
}

// In the order of the command line, since the first bot is the one that a test is about.
std::vector<ArenaFlags::Named> bots_named_in(const CLI::App& sub) {
  std::vector<ArenaFlags::Named> bots;
  std::map<std::string, std::size_t> seen;
  for (const CLI::Option* option : sub.parse_order()) {
    const std::string name = option->get_name();
    if (name != "BOT" && name != "--exec" && name != "--weights") continue;
    const std::string& text = option->results().at(seen[name]++);
    bots.push_back({name == "--weights" ? "weights:" + text : text, name == "--exec"});
  }
  return bots;
}

void add_entrants(CLI::App& sub, ArenaFlags& flags) {
  const auto add = [&](const char* name, const char* type, const char* help) {
    return sub.add_option(name)->description(help)->type_name(type)->take_all()->check(
        refuse_blank);
  };
  add("BOT", "",
      "random, greedy, steady, searching, expectimax, master, their levels 1 to 6, master:EFFORT, "
      "masher, "
      "waiting-masher, burst-masher, instant-masher, staller, or a command")
      ->expected(0, -1)
      ->allow_extra_args();
  add("--exec", "COMMAND", "A bot that is your own program");
  add("--weights", "FILE", "A bot that is expectimax with a network from `train`");
  CLI::Option* roster = sub.add_option("--roster", flags.roster,
                                       "More bots: a line for each, as in: Ada, python3 ada.py")
                            ->type_name("FILE");
  sub.add_option("--name-column", flags.columns.name,
                 "The roster's names: a heading, a number or a letter")
      ->type_name("COLUMN")
      ->needs(roster);
  sub.add_option("--bot-column", flags.columns.bot, "And its bots")
      ->type_name("COLUMN")
      ->needs(roster);
}

void add_arena(CLI::App& app, ArenaFlags& flags) {
  CLI::App* sub = app.add_subcommand("arena", "Play bots against each other, with no server");
  add_entrants(*sub, flags);
  add_effort(*sub, flags.effort);
  add_number(*sub, "--matches", flags.matches, std::int64_t{1}, billion,
             "For each two bots, or solo games for each bot (100)");
  add_number(*sub, "--seed", flags.seed, std::int64_t{0}, billion * billion,
             "The same seed gives the same results (a new one)");
  add_threads(*sub, flags.field.threads);
  add_program_options(*sub, flags.field.programs);
  add_choice(*sub, "--format", flags.field.format, format_named, "text, csv or json", "text");
  add_number(*sub, "--sprt", flags.sprt, -1e3, 1e3,
             "Stop once it is clear which of these Elo gains the first bot has over the second")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("LOW,HIGH");
  add_number(*sub, "--pace", flags.paces, 1, 3'600'000,
             "Each bot's match time for a move, in the order named (as fast as the rules allow)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("MS,MS");
  sub->add_flag("--charge-time", flags.charges_time,
                "A move takes as long as its bot thinks, as on a server");
  sub->add_option_function<std::string>(
         "--replays", [&flags](const std::string& folder) { flags.field.replay_folder = folder; },
         "Save each game here, with an index")
      ->type_name("FOLDER");
  sub->add_flag("--review", flags.field.review, "List each program's costliest mistakes");
  CLI::Option* solo =
      sub->add_flag("--solo", flags.solo, "Classic games: mean score, and tiles reached");
  add_number(*sub, "--max-moves", flags.most_moves, std::int64_t{1}, std::int64_t{1'000'000},
             "Where a solo game is cut off (100000)")
      ->needs(solo);
  CLI::Option* board = sub->add_option("--board", flags.board, "Of solo games, rows first (4x4)")
                           ->type_name("3x4")
                           ->needs(solo);
  add_mode(*sub, flags.rules.mode);
  add_rules_version(*sub, flags.rules);
  add_rules(*sub, flags.rules, "Other rules");
  board->excludes("--size");
  for (const char* flag : {"--sprt", "--pace", "--charge-time", "--mode", "--rules-version",
                           "--target", "--time", "--increment", "--idle"}) {
    solo->excludes(sub->get_option(flag));
  }
  sub->footer(R"(Example: tilebout arena "python3 new.py" "python3 old.py" --sprt 0,20)");
  sub->callback([&flags, sub] {
    flags.bots = bots_named_in(*sub);
    arena(flags);
  });
}

void add_question(CLI::App& app, Flags& flags) {
  CLI::App* sub =
      app.add_subcommand("question", "Print what a bot program was asked at a move of a replay");
  sub->add_option("FILE", flags.subject, "A replay file, - for standard input, or an id")
      ->required();
  add_number(*sub, "MOVE", flags.question.move, 1, int{billion},
             "Which of the seat's moves, from 1 (its last)");
  add_number(*sub, "--seat", flags.question.seat, 0, 1,
             "0 or 1 (the program's, if only one played)");
  add_server(*sub, flags.match.server);
  sub->footer("Example: tilebout question replays/1-00004.json 37 | python3 my_bot.py");
  sub->callback([&] { question(flags.match.server, flags.subject, flags.question); });
}

std::optional<bots::Shape> shape_named(const std::string& name) {
  if (name == "small") return bots::Shape::small;
  return name == "large" ? std::optional{bots::Shape::large} : std::nullopt;
}

void add_game(CLI::App& sub, client::Training& training) {
  std::string names;
  for (const bots::Game* game : bots::all_games()) {
    if (!names.empty()) names += game == bots::all_games().back() ? " or " : ", ";
    names += game->traits().name;
  }
  const auto find = [](const std::string& name) {
    const bots::Game* game = bots::game_named(name);
    return game == nullptr ? std::nullopt : std::optional{game};
  };
  CLI::Option* game = add_choice(sub, "--game", training.game, find, names, "none")
                          ->description("A network of level 6, for " + names)
                          ->excludes("--shape");
  sub.add_option("--pack", training.pack, "Also write that network here, small, as it would ship")
      ->type_name("FILE")
      ->check(refuse_blank)
      ->needs(game);
}

void add_train(CLI::App& app, client::Training& training) {
  CLI::App* sub = app.add_subcommand("train", "Teach a network, for --weights or for level 6");
  sub->add_option("FILE", training.file, "Where it is saved; one that is there is trained further")
      ->required();
  add_number(*sub, "--minutes", training.minutes, 0.001, 1e6, "For how long (10)");
  add_number(*sub, "--games", training.games, std::int64_t{1}, billion * billion,
             "Stop sooner, after so many");
  add_number(*sub, "--checkpoint-minutes", training.checkpoint_minutes, 0.001, 1e6,
             "How often it is saved (5)");
  add_choice(*sub, "--shape", training.shape, shape_named, "small or large", "large");
  add_game(*sub, training);
  add_number(*sub, "--seed", training.seed, 0, 1'000'000, "Of the games that it learns from (0)");
  add_threads(*sub, training.threads);
  sub->callback([&] { client::train(training, std::cout); });
}

void add_load(CLI::App& app, Flags& flags) {
  load::Plan& plan = flags.load;
  CLI::App* sub = app.add_subcommand("load", "Put a server under load with real games");
  CLI::Option* game =
      add_choice(*sub, "--game", plan.game, load::game_named, "race, battle or run", "race");
  add_number(*sub, "--players", plan.players, 0, 1'000'000, "How many play (100)");
  add_number(*sub, "--rate", plan.rate, 0.0, 1e4, "Each one's moves a second; 0 is flat out (5)");
  add_number(*sub, "--seconds", plan.seconds, 0.1, 1e6, "From when all are in (10)");
  add_number(*sub, "--spectators", plan.spectators, 0, 1'000'000, "How many watch one match (0)");
  add_number(*sub, "--idlers", plan.idlers, 0, 1'000'000, "How many only stay connected (0)");
  add_number(*sub, "--arrivals", plan.arrivals, 1, 4'096, "How many connect at a time (256)");
  CLI::Option* churn =
      add_number(*sub, "--churn", plan.churn_percent, 0, 100,
                 "The percentage that leave after a match, for a new player to come (0)");
  sub->add_option("--tournament", plan.tournament_id,
                  "The players enter this tournament of races, and the spectators follow it")
      ->type_name("ID")
      ->excludes(churn, game);
  sub->add_option("--trace", plan.trace_path,
                  "Write the time of each answer and each start, as CSV")
      ->type_name("FILE");
  sub->add_flag("--json-messages", plan.json_messages, "Speak JSON, as browsers do");
  sub->add_flag("--json", plan.json_report, "Print the report as JSON");
  add_server(*sub, flags.match.server);
  sub->callback([&] { load(flags.match.server, flags.load); });
}

}  // namespace

void add_for_authors(CLI::App& app, Flags& flags) {
  add_bot(app, flags);
  add_arena(app, flags.arena);
  add_question(app, flags);
  add_train(app, flags.training);
  add_load(app, flags);

  CLI::App* sub =
      app.add_subcommand("slide", "Answer slides, one JSON object a line, on standard input");
  sub->footer(R"(Example: {"board": [[2,2],[0,0]], "direction": "left"})");
  sub->callback([] { slide(std::cin, std::cout); });
}

}  // namespace tilebout::commands
