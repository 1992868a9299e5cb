#include "server/core/organisers/tournament/pairing/knockout.hpp"

#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

// Who comes out of one tie of the bracket. Nobody may, if both forfeited.
struct Exit {
  bool known = false;
  std::optional<Number> entrant;
};

// Walks the bracket from its first round, and makes each tie whose two sides are known.
class Bracket {
 public:
  explicit Bracket(const StoredTournament& tournament) : tournament_(tournament) {
    for (const PairingRow& tie : tournament.pairings) made_[{tie.round(), tie.slot()}] = &tie;
  }

  Next walk() && {
    const std::vector<Number> seeded = by_seed(tournament_);
    if (seeded.size() < 2) return {.end = v1::TOURNAMENT_END_NO_PAIRING};
    std::vector<Exit> sides;
    for (const auto& pair : pairing::knockout_first_round(static_cast<Number>(seeded.size()))) {
      sides.push_back({true, seeded[pair.first]});
      sides.push_back({true, pair.second ? std::optional{seeded[*pair.second]} : std::nullopt});
    }
    for (Number round = 1; sides.size() > 1; ++round) {
      for (std::size_t slot = 0; slot < sides.size() / 2; ++slot) {
        sides[slot] =
            exit_of(round, static_cast<Number>(slot), sides[2 * slot], sides[2 * slot + 1]);
      }
      sides.resize(sides.size() / 2);
    }
    if (sides[0].known) {
      next_.end = sides[0].entrant ? v1::TOURNAMENT_END_PLAYED_OUT : v1::TOURNAMENT_END_NO_PAIRING;
    }
    return std::move(next_);
  }

 private:
  static Exit exit_of(const PairingRow& tie) {
    if (tie.state() == v1::PAIRING_STATE_BYE) return {true, tie.entrants(0)};
    if (!tie.has_winner()) return {has_ended(tie)};
    return {true, tie.entrants(static_cast<int>(tie.winner()))};
  }

  Exit exit_of(Number round, Number slot, const Exit& upper, const Exit& lower) {
    if (const auto tie = made_.find({round, slot}); tie != made_.end())
      return exit_of(*tie->second);
    if (!upper.known || !lower.known) return {};
    std::optional<pairing::Pair> pair;
    for (const std::optional<Number>& side : {upper.entrant, lower.entrant}) {
      if (!side || !tournament_.entrants[*side].is_active()) continue;
      pair = pair ? pairing::Pair{pair->first, side} : pairing::Pair{*side};
    }
    if (!pair) return {.known = true};
    PairingRow& tie = next_.pairings.emplace_back(row_for(*pair, round));
    tie.set_slot(slot);
    return exit_of(tie);
  }

  const StoredTournament& tournament_;
  std::map<std::pair<Number /*round*/, Number /*slot*/>, const PairingRow*> made_;
  Next next_;
};

class Knockout final : public Format {
 public:
  Knockout() : Format({.name = "a knockout", .most_entrants = 256, .eliminates = true}) {}

  [[nodiscard]] Number rounds_for(Number entrants) const override {
    return pairing::knockout_rounds(entrants);
  }

  // A tie is level only if the host has finished the tournament early, and then neither is through.
  int score(const PairingRow& /*pairing*/, int result, Tally& /*tally*/) const override {
    return result == for_a_win ? for_a_win : 0;
  }

  void show(const StoredEntrant& entrant, const Tally& /*tally*/,
            v1::Standing& row) const override {
    if (entrant.row.seed() > 0) row.set_seed(entrant.row.seed());
  }

  [[nodiscard]] Next next(const StoredTournament& tournament, std::size_t /*unfinished*/,
                          const Presence& /*presence*/) const override {
    return Bracket{tournament}.walk();
  }
};

}  // namespace

const Format& knockout_format() {
  static const Knockout format;
  return format;
}

}  // namespace tilebout::server::tournament
