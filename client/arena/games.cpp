#include "client/arena/games.hpp"

#include <algorithm>

#include "client/core/interruption.hpp"
#include "engine/dice.hpp"
#include "engine/review/review.hpp"
#include "engine/solo.hpp"

namespace tilebout::arena {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// Nothing if it forfeits, or waits to reload.
std::optional<Direction> ask(client::Bot& bot, const client::Question& question, Conduct& conduct) {
  const auto answer = bot.answer(question);
  if (!answer) {
    conduct.forfeit = answer.error();
    return std::nullopt;
  }
  conduct.thinking.add({1, answer->thought, answer->thought});
  return answer->direction;
}

// The latest time there is, for a seat that has no move.
MatchTime time_of_next_move(const Position& position, Seat seat, const Player& player) {
  if (!position.can_move(seat)) return MatchTime::max();
  const MatchTime taken = player.bot->time_for_move(position, seat, player.pace);
  return std::max(position.earliest_move(seat), position.waiting_since(seat) + taken);
}

float luck_of_spawn(const Position& after, const Spawn& spawn) {
  const bots::Game* game = bots::game_of(after);
  return game == nullptr ? 0 : review::luck_of(*game, after, Seat::first, spawn.cell);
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

std::optional<PlayedMatch> play_match(const Rules& rules, const std::string& seed,
                                      BySeat<Player> players, std::uint64_t luck) {
  PlayedMatch played{{.rules = rules, .commitment = sha256(seed), .seed = seed}};
  Dice dice{luck};
  for (const Seat seat : both_seats) players[seat].bot->get_ready();
  Match match = start_match(rules, Chance{seed, {}});
  BySeat<MatchTime> waits_until;
  while (!match.position.outcome) {
    BySeat<MatchTime> due;
    for (const Seat one : both_seats) {
      due[one] = std::max(time_of_next_move(match.position, one, players[one]), waits_until[one]);
    }
    const Seat seat = due.second < due.first ? Seat::second : Seat::first;
    const MatchTime now = std::max(match.position.at, due[seat]);
    if (next_due(match) <= now) {
      match = advance_to(match, now).match;
      continue;
    }
    const auto direction =
        ask(*players[seat].bot, {match.position, seat, now, dice.roll()}, played.conduct[seat]);
    if (client::Interruption::came()) return std::nullopt;
    if (direction) {
      match = play(match, seat, *direction, now)->match;
      played.replay.moves.push_back({seat, *direction, now});
    } else if (played.conduct[seat].forfeit) {
      match = resign(match, seat, now).match;
    } else {
      waits_until[seat] = match.position.loaded_at[seat];
    }
  }
  played.replay.outcome = *match.position.outcome;
  played.replay.scores = match.position.scores;
  return played;
}

std::optional<PlayedSolo> play_solo(const SoloRules& rules, std::uint64_t seed, client::Bot& bot) {
  PlayedSolo played;
  Dice dice{seed};
  SoloGame game{{.board = rules.empty, .random = seeded_source(seed)}};
  Position position{.rules = {.mode = Mode::race, .board_size = rules.empty.size()},
                    .boards = {game.board(), {}}};
  while (!game.locked() && !played.cut_off) {
    const auto direction = ask(bot, {position, Seat::first, {}, dice.roll(), true}, played.conduct);
    if (client::Interruption::came()) return std::nullopt;
    if (!direction) break;
    const Spawn spawn = game.play(*direction).value();
    position.boards.first = game.board();
    position.scores.first = game.score();
    if (game.board().empty_count() < rules.most_cells_for_luck) {
      played.luck += luck_of_spawn(position, spawn);
    }
    played.cut_off = played.conduct.thinking.decisions == rules.most_moves;
  }
  played.score = game.score();
  played.largest_tile = game.board().largest_tile();
  return played;
}

}  // namespace tilebout::arena
