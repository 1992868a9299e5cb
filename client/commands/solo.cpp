#include "client/commands/solo.hpp"

#include <fmt/format.h>

#include <iostream>
#include <regex>

#include "client/bot/solo_player.hpp"
#include "client/console/play_screen.hpp"
#include "client/console/review_after_game.hpp"
#include "client/console/run_screen.hpp"
#include "client/console/solo_screen.hpp"
#include "client/console/terminal.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "client/core/guest_files.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "client/review/finished_game.hpp"
#include "proto/text.hpp"

namespace tilebout::commands {
namespace {

std::string run_board_in(const SoloFlags& flags) {
  std::string name = client::shape_of(empty_board_of(flags));
  if (run_board_named(name) == nullptr) throw client::Failure{no_such_run_board()};
  return name;
}

console::RunOptions run_options_of(const client::Address& server, const SoloFlags& flags) {
  console::RunOptions options;
  if (!flags.ghost) {
    options.slot.set_board(run_board_in(flags));
    return options;
  }
  options.slot.set_ghost_id(id_in(*flags.ghost));
  const v1::RunReplay replay = client::fetch_run(server, options.slot.ghost_id());
  options.ghost.emplace(client::name_of(replay.run().player()),
                        client::verified_recording(replay, "run " + options.slot.ghost_id()));
  return options;
}

// The server may forget a guest's other runs, but not one that holds a best.
void remember_guest(const client::Address& server, const client::RunClient& runs) {
  if (!runs.bests().empty()) client::save_guest_run(server, runs.bests().begin()->run_id());
}

}  // namespace

Board empty_board_of(const SoloFlags& flags) {
  std::smatch sides;
  const bool by_size = flags.board.empty();
  if (!by_size &&
      !std::regex_match(flags.board, sides, std::regex{"([0-9]{1,4})(?:x|X|×)([0-9]{1,4})"})) {
    throw client::Failure{"--board: \"" + flags.board + "\" is not ROWSxCOLUMNS, as in 3x4"};
  }
  const auto board = by_size ? Board::empty(flags.size)
                             : Board::rectangle(std::stoi(sides[1]), std::stoi(sides[2]));
  if (!board) throw client::Failure{(by_size ? "--size: " : "--board: ") + board.error().message};
  return *board;
}

std::string run_board_of(const std::string& typed) { return run_board_in({.board = typed}); }

void solo_offline(const SoloFlags& flags) {
  using Keeps = console::SoloKeeper::Keeps;
  const Board board = empty_board_of(flags);
  if (flags.target < 8 || flags.target > Board::max_sum || !Cell::from_value(flags.target)) {
    throw client::Failure{
        fmt::format("--target must be a power of two from 8 to 2^58, not {}", flags.target)};
  }
  // A seed can be learned by heart, so its times stand apart and its score is no best.
  console::SoloOptions options{board, flags.target, flags.seed};
  if (!flags.seed) options.keeps = flags.timed ? Keeps::best_score : Keeps::game_and_best_score;
  if (flags.timed) {
    const std::string seed = flags.seed ? fmt::format(" seed {}", *flags.seed) : "";
    options.timed.emplace(client::config_folder() / "personal-bests.json",
                          client::shape_of(board) + seed);
  }
  console::require_terminal();
  console::SoloScreen screen{options};
  console::ReviewAfterGame with_review{screen};
  console::run(with_review);
  std::cout << screen.summary();
  screen.save_bests();
}

void solo_on_server(const MatchFlags& match, const SoloFlags& flags) {
  client::ClientOptions options = options_of(match, false);
  options.rules_version = newest_rules_version;
  const console::RunOptions run = run_options_of(options.server, flags);
  console::require_terminal();
  const bool is_usual_guest = options.name.empty() && options.token_file.empty();
  if (is_usual_guest) options.token_file = client::guest_token_path(options.server);
  console::PlayScreen screen{
      options,
      {rules_of(match.rules), 0, options.rules_version},
      std::nullopt,
      [&run](console::LiveView& live) { return std::make_unique<console::RunScreen>(live, run); }};
  console::ReviewAfterGame with_review{screen};
  console::run(with_review);
  screen.leave();
  std::cout << screen.summary();
  if (is_usual_guest) remember_guest(options.server, screen.live().runs());
}

// The guest of `play` ends with the program, and so would a run of theirs.
std::unique_ptr<console::Screen> solo_beside_the_lobby(console::LiveView& live) {
  if (const auto& you = live.me().player(); !you || you->guest()) {
    return std::make_unique<console::SoloScreen>(
        console::SoloOptions{.board = empty_board_of({}),
                             .keeps = console::SoloKeeper::Keeps::game_and_best_score,
                             .leaving = "back"});
  }
  console::RunOptions run{.leaving = "back"};
  run.slot.set_board(run_board_in({}));
  return std::make_unique<console::RunScreen>(live, std::move(run));
}

void bot_solo(const MatchFlags& match, const BotFlags& bot, const SoloFlags& flags) {
  v1::RunSlot slot;
  slot.set_board(run_board_in(flags));
  client::run_bot_solo(options_of(match, true), slot, bot.matches.value_or(1),
                       *recipe_of(bot).make(bot.programs), std::cout, std::cerr);
}

}  // namespace tilebout::commands
