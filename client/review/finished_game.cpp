#include "client/review/finished_game.hpp"

#include <fmt/format.h>

#include "client/core/failure.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/replay.hpp"
#include "proto/run.hpp"

namespace tilebout::client {
namespace {

Failure does_not_verify(const std::string& source, const Difference& difference) {
  return Failure{source + " does not verify: " + difference.message};
}

Board board_before_move(const Replay& replay, std::size_t move) {
  Position before;
  Board board;
  std::size_t made = 0;
  TILEBOUT_CHECK(verify(replay, [&](const Position& position, const Event* event) {
    if (event != nullptr && event->direction && made++ == move) {
      board = before.board_of(event->seat);
    }
    if (made <= move) before = position;
  }));
  return board;
}

Board board_before_move(const Recording& recording, std::size_t move) {
  Playback playback{recording};
  playback.seek(static_cast<std::int64_t>(move));
  return playback.frame().board;
}

}  // namespace

Recording verified_recording(const v1::RunReplay& run, const std::string& source) {
  const auto claim = wire::run_replay_from(run);
  if (!claim) throw does_not_verify(source, claim.error());
  if (const auto end = verify(*claim); !end) throw does_not_verify(source, end.error());
  return recording_of(*claim);
}

FinishedGame::FinishedGame(const v1::Replay& match, const std::string& source) {
  BySeat<std::size_t> made;
  const auto end = wire::verify(match, [&](const Position& position, const Event* event) {
    if (event == nullptr || !event->direction) return;
    turns_.push_back({event->seat, ++made[event->seat], position.seq - 1});
  });
  if (!end) throw does_not_verify(source, end.error());
  game_ = *wire::replay_from(match);
  const v1::MatchInfo& info = match.match();
  names_ = {client::name_of(info.players(0)), client::name_of(info.players(1))};
  heading_ = fmt::format("{}, {} against {}: {} to {}. {}", title_of(end->rules), names_.first,
                         names_.second, end->scores.first, end->scores.second,
                         verdict_of(info, match.result(), {}));
}

FinishedGame::FinishedGame(Recording solo, std::string title)
    : game_(std::move(solo)), heading_(std::move(title)) {
  const Playback::Frame last = Playback{std::get<Recording>(game_)}.last_frame();
  heading_ += fmt::format(": {} points, largest tile {}.", last.score, last.board.largest_tile());
  while (turns_.size() < last.moves) {
    turns_.push_back({Seat::first, turns_.size() + 1, std::ssize(turns_)});
  }
}

Result<review::Reviewer, review::Unreviewable> FinishedGame::reviewer() const {
  return std::visit([](const auto& game) { return review::Reviewer::of(game); }, game_);
}

bool FinishedGame::is_race() const {
  return !is_solo() && std::get<Replay>(game_).rules.mode == Mode::race;
}

Board FinishedGame::board_before(std::size_t move) const {
  return std::visit([move](const auto& game) { return board_before_move(game, move); }, game_);
}

}  // namespace tilebout::client
