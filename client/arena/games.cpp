#include "client/arena/games.hpp"

#include <algorithm>

#include "client/bot/program_lines.hpp"
#include "client/core/interruption.hpp"
#include "client/core/run_wording.hpp"
#include "engine/dice.hpp"
#include "engine/review/review.hpp"
#include "engine/slide.hpp"
#include "proto/convert.hpp"

namespace tilebout::arena {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// With no direction if it forfeits, or waits to reload.
client::Answer ask(client::Bot& bot, const client::Question& question, Conduct& conduct) {
  const auto answer = bot.answer(question);
  if (!answer) {
    conduct.forfeit = answer.error();
    return {};
  }
  conduct.thinking.add({1, answer->thought, answer->thought});
  return *answer;
}

// Takes down each question that led to a move or a forfeit.
class Transcriber {
 public:
  explicit Transcriber(v1::ArenaRecord& transcript) : transcript_(transcript) {}

  void add(std::uint64_t luck, const std::string& note) {
    note_bytes_ += note.size();
    if (!note.empty() && note_bytes_ <= most_note_bytes) {
      v1::ArenaRecord::Note& kept = *transcript_.add_notes();
      kept.set_move(transcript_.lucks_size());
      kept.set_text(note);
    }
    transcript_.add_lucks(client::shown_luck(luck));
  }

  // Of the move that was added last.
  void add_delay(std::uint32_t asked_after_seq, MatchTime asked_at) {
    v1::ArenaRecord::Delay& delay = *transcript_.add_delays();
    delay.set_move(transcript_.lucks_size() - 1);
    delay.set_asked_after_seq(asked_after_seq);
    delay.set_asked_at_ms(wire::to_wire(asked_at));
  }

 private:
  v1::ArenaRecord& transcript_;
  std::size_t note_bytes_ = 0;
};

// A seat is asked when its pace lets it move. If it is charged for thinking longer than that, the
// match goes on while its move is on the way, as on a server.
class MatchInPlay {
 public:
  MatchInPlay(const MatchSetup& setup, BySeat<Player> players) : setup_(setup), players_(players) {}

  std::optional<PlayedMatch> play_to_the_end() && {
    for (const Seat seat : both_seats) players_[seat].bot->get_ready();
    while (!match_.position.outcome) {
      step();
      if (client::Interruption::came()) return std::nullopt;
    }
    played_.replay.outcome = *match_.position.outcome;
    played_.replay.scores = match_.position.scores;
    for (const Seat seat : both_seats) {
      players_[seat].bot->hear(client::match_ending(setup_.id, seat, played_.replay.outcome,
                                                    played_.replay.scores, moves_));
    }
    return std::move(played_);
  }

 private:
  struct Decision {
    client::Answer answer;
    std::uint64_t luck = 0;
    std::uint32_t asked_after_seq = 0;
    MatchTime asked_at{};
    MatchTime arrives_at{};
  };

  void step() {
    const BySeat<MatchTime> due{due_for(Seat::first), due_for(Seat::second)};
    const Seat seat = due.second < due.first ? Seat::second : Seat::first;
    const MatchTime now = std::max(match_.position.at, due[seat]);
    if (next_due(match_) <= now) {
      match_ = advance_to(match_, now).match;
    } else if (decided_[seat]) {
      make_move(seat, *std::exchange(decided_[seat], std::nullopt), now);
    } else {
      decide(seat, now);
    }
  }

  // The latest time there is, for a seat that has no move.
  [[nodiscard]] MatchTime due_for(Seat seat) const {
    const Position& position = match_.position;
    if (decided_[seat]) return decided_[seat]->arrives_at;
    if (!position.can_move(seat)) return MatchTime::max();
    const MatchTime taken = players_[seat].bot->time_for_move(position, seat, players_[seat].pace);
    return std::max(
        {position.earliest_move(seat), position.waiting_since(seat) + taken, thinks_from_[seat]});
  }

  void decide(Seat seat, MatchTime now) {
    const Position& position = match_.position;
    Decision decision{.luck = dice_.roll(), .asked_after_seq = position.seq, .asked_at = now};
    decision.answer =
        ask(*players_[seat].bot, {position, seat, now, decision.luck, false, setup_.id, moves_},
            played_.conduct[seat]);
    decision.arrives_at = std::max(position.waiting_since(seat), thinks_from_[seat]) +
                          std::chrono::round<MatchTime>(decision.answer.thought);
    if (played_.conduct[seat].forfeit) {
      transcriber_.add(decision.luck, "");
      match_ = forfeit(match_, seat, now).match;
    } else if (!decision.answer.direction) {
      thinks_from_[seat] = position.loaded_at[seat];
    } else if (setup_.charges_time && decision.arrives_at > now) {
      decided_[seat] = decision;
    } else {
      make_move(seat, decision, now);
    }
  }

  // A stone that has fallen since the question may have spoiled the move. The bot then thinks anew.
  void make_move(Seat seat, const Decision& decision, MatchTime now) {
    const Direction direction = decision.answer.direction.value();
    auto step = play(match_, seat, direction, now);
    if (!step) {
      thinks_from_[seat] = now;
      return;
    }
    match_ = std::move(step->match);
    moves_.add(seat, direction);
    played_.replay.moves.push_back({seat, direction, now});
    transcriber_.add(decision.luck, decision.answer.note);
    if (now > decision.asked_at)
      transcriber_.add_delay(decision.asked_after_seq, decision.asked_at);
  }

  const MatchSetup& setup_;
  BySeat<Player> players_;
  PlayedMatch played_{
      {.rules = setup_.rules, .commitment = sha256(setup_.seed), .seed = setup_.seed}};
  Transcriber transcriber_{played_.transcript};
  Match match_ = start_match(setup_.rules, Chance{setup_.seed, {}});
  Dice dice_{setup_.luck};
  client::MovesSoFar moves_;
  BySeat<MatchTime> thinks_from_;  // At the earliest.
  BySeat<std::optional<Decision>> decided_;
};

float luck_of_spawn(const Position& after, const Spawn& spawn) {
  const bots::Game* game = bots::game_of(after);
  return game == nullptr ? 0 : review::luck_of(*game, after, Seat::first, spawn.cell);
}

v1::RunEnd end_of(const RunReplay& replay, const Conduct& conduct) {
  if (replay.locked) return v1::RUN_END_LOCKED;
  return conduct.forfeit ? v1::RUN_END_FORFEIT : v1::RUN_END_CUT_OFF;
}

}  // namespace

void Thinking::add(const Thinking& more) {
  decisions += more.decisions;
  total += more.total;
  longest = std::max(longest, more.longest);
}

double Thinking::mean_ms() const {
  return Milliseconds{total}.count() / static_cast<double>(std::max<std::int64_t>(decisions, 1));
}

double Thinking::longest_ms() const { return Milliseconds{longest}.count(); }

std::optional<PlayedMatch> play_match(const MatchSetup& setup, BySeat<Player> players) {
  return MatchInPlay{setup, players}.play_to_the_end();
}

std::optional<PlayedSolo> play_solo(const SoloRules& rules, std::uint64_t seed, client::Bot& bot,
                                    std::string_view id) {
  PlayedSolo played{{.kind = arena_board_named(client::shape_of(rules.empty)),
                     .move_interval = run_move_interval,
                     .commitment = sha256(std::to_string(seed)),
                     .seed = std::to_string(seed)}};
  RunReplay& replay = played.replay;
  Transcriber transcriber{played.transcript};
  Dice dice{seed};
  const Chance chance = run_chance(replay.seed, replay.entropy);
  RunPosition run = start_run(*replay.kind, chance);
  Position position = client::solo_position_of(run.board, run.score);
  while (!is_locked(run.board) && run.moves < rules.most_moves) {
    const std::uint64_t luck = dice.roll();
    const client::Answer answer =
        ask(bot, client::solo_question(position, id, run.moves, luck), played.conduct);
    if (client::Interruption::came()) return std::nullopt;
    transcriber.add(luck, answer.note);
    if (!answer.direction) break;
    const RunMove move =
        replay.moves.emplace_back(RunMove{*answer.direction, run.moves * run_move_interval});
    const Spawn spawn = play_in_place(run, chance, move.direction, move.at).value();
    position.boards.first = run.board;
    position.scores.first = run.score;
    if (run.board.empty_count() < rules.most_cells_for_luck) {
      played.luck += luck_of_spawn(position, spawn);
    }
  }
  replay.score = run.score;
  replay.locked = is_locked(run.board);
  replay.splits = run.splits;
  replay.board = run.board;
  played.end = end_of(replay, played.conduct);
  bot.hear(client::solo_ending(id, played.end, run.score, run.moves));
  return played;
}

}  // namespace tilebout::arena
