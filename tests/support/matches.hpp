#pragma once

#include <random>
#include <string>
#include <vector>

#include "engine/bots/strategy.hpp"
#include "engine/replay.hpp"

namespace tilebout::testing {

struct PlayedMatch {
  Replay replay;
  std::vector<Event> events;
  Position end;
};

// A whole match between two strategies, at an uneven human speed. The same seed gives the same one.
inline PlayedMatch play_match(const Rules& rules, BySeat<bots::Strategy> players,
                              std::uint64_t seed) {
  std::mt19937_64 random{seed};
  PlayedMatch played;
  Replay& replay = played.replay;
  replay = {.rules = rules, .seed = sha256(std::to_string(seed)), .entropy = {"a", "b"}};
  replay.commitment = sha256(replay.seed);

  Match match = start_match(rules, Chance{replay.seed, replay.entropy});
  const auto take = [&](const Step& step) {
    match = step.match;
    played.events.insert(played.events.end(), step.events.begin(), step.events.end());
  };
  for (MatchTime now{}; !match.position.outcome;) {
    now += rules.move_interval + MatchTime{random() % 150};
    take(advance_to(match, now));
    const Seat seat = both_seats.at(random() % 2);
    if (const auto direction = bots::choose(players[seat], match.position, seat, random())) {
      take(*play(match, seat, *direction, now));
      replay.moves.push_back({seat, *direction, now});
    }
  }
  played.end = match.position;
  replay.outcome = match.position.outcome.value();
  replay.scores = match.position.scores;
  return played;
}

inline PlayedMatch play_match(Mode mode, std::uint64_t seed, std::uint32_t version = 1) {
  return play_match(traits_of(mode, version).standard,
                    {bots::Strategy::greedy, bots::Strategy::random}, seed);
}

}  // namespace tilebout::testing
