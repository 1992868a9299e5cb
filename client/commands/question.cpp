#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "client/arena/replay_messages.hpp"
#include "client/bot/program_lines.hpp"
#include "client/commands/any_replay.hpp"
#include "client/commands/replays.hpp"
#include "client/core/failure.hpp"
#include "client/core/wording.hpp"
#include "client/review/finished_game.hpp"
#include "proto/replay.hpp"

namespace tilebout::commands {
namespace {

// The question that a bot forfeited on counts as one, though no move came of it.
std::size_t chosen_among(std::size_t questions, const QuestionFlags& flags) {
  if (questions == 0) throw client::Failure{"that player made no move"};
  const std::size_t number = flags.move.value_or(questions);
  if (number > questions) {
    throw client::Failure{
        fmt::format("there is no move {}: that player's last is {}", number, questions)};
  }
  return number - 1;
}

std::uint64_t luck_at(std::size_t move, const v1::ArenaRecord& transcript) {
  const auto& lucks = transcript.lucks();
  return std::cmp_less(move, lucks.size()) ? client::luck_shown_as(lucks[static_cast<int>(move)])
                                           : 0;
}

std::optional<Seat> forfeiter_of(const Outcome& outcome) {
  if (outcome.reason != EndReason::forfeit || !outcome.winner) return std::nullopt;
  return other(*outcome.winner);
}

Seat seat_meant(const v1::Replay& match, const Outcome& outcome, const QuestionFlags& flags) {
  if (flags.seat) return both_seats.at(*flags.seat);
  if (const auto seat = forfeiter_of(outcome); seat && !flags.move) return *seat;
  const auto& programs = match.arena().programs();
  if (const auto seat = programs.size() == 1 ? wire::seat_from(programs[0]) : std::nullopt)
    return *seat;
  throw client::Failure{fmt::format("whose question? Give --seat 0 for {}, or --seat 1 for {}",
                                    client::name_of(match.match().players(0)),
                                    client::name_of(match.match().players(1)))};
}

// Their places among the replay's moves.
std::vector<std::size_t> questions_to(Seat seat, const Replay& replay) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < replay.moves.size(); ++i) {
    if (replay.moves[i].seat == seat) places.push_back(i);
  }
  if (forfeiter_of(replay.outcome) == seat) places.push_back(replay.moves.size());
  return places;
}

std::string question_in(const v1::Replay& match, const std::string& source,
                        const QuestionFlags& flags) {
  if (const auto end = wire::verify(match); !end) {
    throw client::Failure{source + " does not verify: " + end.error().message};
  }
  const Replay replay = *wire::replay_from(match);
  const Seat seat = seat_meant(match, replay.outcome, flags);
  const std::vector<std::size_t> places = questions_to(seat, replay);
  const std::size_t place = places[chosen_among(places.size(), flags)];

  const v1::ArenaRecord& transcript = match.arena();
  const auto delay = std::ranges::find(transcript.delays(), place, &v1::ArenaRecord::Delay::move);
  const bool is_delayed = delay != transcript.delays().end();
  Position position;
  client::MovesSoFar moves;
  bool is_past = false;
  TILEBOUT_CHECK(tilebout::verify(replay, [&](const Position& reached, const Event* event) {
    const bool is_move = event != nullptr && event->direction;
    is_past = is_past || (is_move && moves.counts.first + moves.counts.second == place) ||
              (is_delayed && reached.seq > delay->asked_after_seq());
    if (is_past) return;
    position = reached;
    if (is_move) moves.add(event->seat, *event->direction);
  }));

  const MatchTime made_at =
      place < replay.moves.size() ? replay.moves[place].at : replay.outcome.at;
  const std::string id =
      match.has_arena() ? arena::id_for_bots(match.match().id()) : match.match().id();
  return client::line_for({position, seat, is_delayed ? MatchTime{delay->asked_at_ms()} : made_at,
                           luck_at(place, transcript), false, id, moves},
                          transcript.feedback());
}

std::string solo_question_in(const Recording& recording, const v1::RunReplay& run,
                             const QuestionFlags& flags) {
  if (flags.seat > 0) throw client::Failure{"a solo game has only --seat 0"};
  const std::size_t forfeits = run.end() == v1::RUN_END_FORFEIT ? 1 : 0;
  const std::size_t place = chosen_among(recording.moves.size() + forfeits, flags);
  Playback playback{recording};
  playback.seek(static_cast<std::int64_t>(place));
  const Position position =
      client::solo_position_of(playback.frame().board, playback.frame().score);
  const std::string id = run.has_arena() ? arena::id_for_bots(run.run().id()) : run.run().id();
  return client::line_for(client::solo_question(position, id, static_cast<std::uint32_t>(place),
                                                luck_at(place, run.arena())),
                          run.arena().feedback());
}

std::string question_in(const v1::RunReplay& run, const std::string& source,
                        const QuestionFlags& flags) {
  return solo_question_in(client::verified_recording(run, source), run, flags);
}

std::string question_in(const Recording& recording, const std::string& /*source*/,
                        const QuestionFlags& flags) {
  return solo_question_in(recording, {}, flags);
}

}  // namespace

void question(const ServerFlags& server, const std::string& source, const QuestionFlags& flags) {
  std::cout << std::visit([&](const auto& loaded) { return question_in(loaded, source, flags); },
                          load_replay(server, source));
}

}  // namespace tilebout::commands
