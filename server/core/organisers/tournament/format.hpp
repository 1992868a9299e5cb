#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "server/core/organisers/tournament/standings.hpp"

namespace tilebout::server::tournament {

// Who is there to be paired. Only a format that pairs the free asks.
struct Presence {
  std::map<Number, Duration> free;  // With how long each has been.
  std::size_t active = 0;           // Connected and not withdrawn, whether free or playing.
};

// What follows the results so far. With nothing set, the tournament waits for more.
struct Next {
  std::vector<PairingRow> pairings;
  v1::TournamentEnd end{};

  // In place of both, for work that is too long for the lobby's strand. Any thread may call it.
  std::function<Next()> later;
};

// All in which one format differs from the others, as pure functions. Each is in formats/.
class Format {
 public:
  using TieBreaks = std::pair<std::int64_t, std::int64_t>;

  struct Traits {
    std::string_view name;
    Number fewest_to_start = 2;
    Number fewest_to_finish = 2;  // With fewer at its end, it is cancelled.
    Number most_entrants = 0;
    int half_points_for_a_bye = for_a_win;
    bool is_timed = false;        // It lasts for a set time, and has no rounds and no series.
    bool pairs_the_free = false;  // Whoever is free is paired, with no wait for the others.
    bool has_runs = false;        // Entrants play alone, so it has no rules, no rating and no hold.
    bool takes_rounds = false;    // The host may say how many.
    bool eliminates = false;      // A pairing needs a winner, and its loser is out.
    bool makes_up_for_late = false;                      // A late entrant gets half a point.
    v1::Entry::Next usual_next = v1::Entry::NEXT_ROUND;  // For an entrant with no pairing.
  };

  explicit Format(Traits its_traits) : traits(its_traits) {}
  virtual ~Format() = default;

  // Unless the host has said.
  [[nodiscard]] virtual Number rounds_for(Number entrants) const = 0;

  // Whether a newcomer may enter while it is running.
  [[nodiscard]] virtual bool admits_late(const stored::TournamentRow& /*row*/) const {
    return false;
  }

  // The half points for that result of a contested pairing. It is called for each in turn.
  virtual int score(const PairingRow& /*pairing*/, int result, Tally& /*tally*/) const {
    return result;
  }

  // What ranks the entrants, and then those who are level. Higher is better.
  [[nodiscard]] virtual std::int64_t merit(const StoredEntrant& /*entrant*/,
                                           const Tally& tally) const {
    return tally.half_points;
  }
  [[nodiscard]] virtual TieBreaks tie_breaks(const Tally& /*tally*/) const { return {}; }

  // Adds what only this format's standings have.
  virtual void show(const StoredEntrant& entrant, const Tally& tally, v1::Standing& row) const = 0;

  // The part of that which needs no pairings, since a list reads none.
  virtual void show_in_a_list(const StoredEntrant& /*entrant*/, v1::Standing& /*row*/) const {}

  // For a running tournament with `unfinished` pairings that have not ended.
  [[nodiscard]] virtual Next next(const StoredTournament& tournament, std::size_t unfinished,
                                  const Presence& presence) const = 0;

  const Traits traits;
};

[[nodiscard]] const Format& arena_format();
[[nodiscard]] const Format& swiss_format();
[[nodiscard]] const Format& round_robin_format();
[[nodiscard]] const Format& knockout_format();
[[nodiscard]] const Format& time_attack_format();

// Null for a value that names none.
[[nodiscard]] const Format* find_format(v1::TournamentFormat format);

// The tournament must not be damaged.
[[nodiscard]] const Format& format_of(const StoredTournament& tournament);

[[nodiscard]] PairingRow row_for(const pairing::Pair& pair, Number round);
[[nodiscard]] Next round_of(const std::vector<pairing::Pair>& pairs, Number round);

// Whether at least two could still be paired.
[[nodiscard]] bool has_two_active(const StoredTournament& tournament);

}  // namespace tilebout::server::tournament
