#include "server/core/organisers/tournament/pairing/arena.hpp"

#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

class Arena final : public Format {
 public:
  Arena()
      : Format({.name = "an arena",
                .fewest_to_start = 0,
                .most_entrants = 1'000,
                .is_timed = true,
                .pairs_the_free = true,
                .usual_next = v1::Entry::NEXT_OPPONENT}) {}

  [[nodiscard]] Number rounds_for(Number /*entrants*/) const override { return 0; }
  [[nodiscard]] bool admits_late(const stored::TournamentRow& /*row*/) const override {
    return true;
  }

  int score(const PairingRow& pairing, int result, Tally& tally) const override {
    const int times = tally.streak >= wins_before_doubling ? 4 : 2;
    const bool earned = pairing.state() == v1::PAIRING_STATE_PLAYED && !pairing.short_win();
    if (result != for_a_win) tally.streak = 0;
    if (result == for_a_win && earned) ++tally.streak;
    return times * result;
  }

  [[nodiscard]] TieBreaks tie_breaks(const Tally& tally) const override {
    return {-static_cast<int>(tally.wins + tally.draws + tally.losses), 0};
  }

  void show(const StoredEntrant& /*entrant*/, const Tally& tally,
            v1::Standing& row) const override {
    row.set_streak(tally.streak);
  }

  [[nodiscard]] Next next(const StoredTournament& tournament, std::size_t /*unfinished*/,
                          const Presence& presence) const override {
    if (presence.free.size() < 2) return {};
    const Standings standings = Standings::of(tournament);
    std::vector<pairing::ArenaEntrant> free;
    for (const Number number : standings.best_first) {
      const auto found = presence.free.find(number);
      if (found == presence.free.end()) continue;
      const Tally& tally = standings.tallies[number];
      free.push_back({number, tally.last_opponent,
                      std::chrono::floor<std::chrono::milliseconds>(found->second),
                      tally.seat_balance});
    }
    return round_of(pairing::arena_pairs(free, presence.active), tournament.row.round() + 1);
  }

 private:
  static constexpr std::uint32_t wins_before_doubling = 2;
};

}  // namespace

const Format& arena_format() {
  static const Arena format;
  return format;
}

}  // namespace tilebout::server::tournament
