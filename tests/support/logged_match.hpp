#pragma once

#include <random>

#include "engine/bots/strategy.hpp"
#include "engine/chance.hpp"
#include "proto/convert.hpp"
#include "server/core/storage/match_record.hpp"

// Matches with true logs, as a room would have stored them.
namespace tilebout::testing {

struct Habits {
  MatchTime longest_gap{400};  // Between two moves of either player.
  std::uint32_t id_step = 1;
};

// A rated match under the mode's newest standard rules. Its seed follows from `game`.
inline server::stored::Opening opening_for(const std::string& id, Mode mode,
                                           BySeat<server::PlayerId> players, std::uint64_t game) {
  const std::uint32_t version = mode == Mode::battle ? newest_rules_version : rules_version;
  server::stored::Opening opening;
  opening.set_seed(sha256(std::to_string(game)));
  v1::MatchInfo& info = *opening.mutable_info();
  info.set_id(id);
  info.set_seed_commitment(sha256(opening.seed()));
  *info.mutable_rules() = wire::to_wire(traits_of(mode, version).standard);
  info.set_rules_version(version);
  info.set_rated(true);
  for (const Seat seat : both_seats) {
    opening.add_players(static_cast<std::int64_t>(players[seat]));
    info.add_players()->set_name("p" + std::to_string(static_cast<std::int64_t>(players[seat])));
  }
  return opening;
}

// Fills in the log and the result, and returns how many moves were made.
inline int play_to_the_end(server::StoredMatch& match, std::uint64_t game, Habits habits = {}) {
  std::mt19937_64 random{game};
  server::MatchRecord record{match};
  for (const Seat seat : both_seats) record.ready(seat, sha256(std::to_string(random())));
  record.start();
  int moves = 0;
  for (MatchTime now{}; !record.position().outcome;) {
    now += MatchTime{1 + random() % habits.longest_gap.count()};
    record.advance_to(now);
    if (record.position().outcome) break;
    const Seat drawn = both_seats.at(random() % 2);
    const Seat seat = record.position().can_move(drawn) ? drawn : other(drawn);
    const auto direction = bots::choose(bots::Strategy::greedy, record.position(), seat, random());
    const std::uint32_t id = record.last_move_id(seat) + habits.id_step;
    if (direction && record.play(seat, *direction, id, now)) ++moves;
  }
  match.log = record.log();
  match.result = record.result();
  return moves;
}

}  // namespace tilebout::testing
