#include "server/core/organisers/tournament/pairing/arena.hpp"

#include <algorithm>
#include <utility>

namespace tilebout::server::pairing {
namespace {

// Pairs neighbours down the standings, and then finds places for those who are left over. Each
// entrant rules out one opponent, so at most three rule each other out.
class ArenaPairer {
 public:
  ArenaPairer(std::span<const ArenaEntrant> free, std::size_t active)
      : free_{free}, active_{active} {}

  std::vector<Pair> pair() {
    pair_neighbours();
    while (pair_two_left_over()) {
    }
    include_the_longest_waiting();
    return seated();
  }

 private:
  using Places = std::pair<std::size_t, std::size_t>;

  [[nodiscard]] bool may_meet(std::size_t one, std::size_t other) const {
    const ArenaEntrant& a = free_[one];
    const ArenaEntrant& b = free_[other];
    const bool is_a_repeat = a.last_opponent == b.number || b.last_opponent == a.number;
    return !is_a_repeat || active_ <= 2 || std::min(a.waited, b.waited) >= wait_before_a_repeat;
  }

  void pair_neighbours() {
    // Of an odd number, the one who has waited least comes last.
    std::optional<std::size_t> last;
    for (std::size_t place = 0; free_.size() % 2 == 1 && place < free_.size(); ++place) {
      if (!last || free_[place].waited <= free_[*last].waited) last = place;
    }
    for (std::size_t place = 0; place < free_.size(); ++place) {
      if (place != last) pair_or_leave(place);
    }
    if (last) pair_or_leave(*last);
  }

  void pair_or_leave(std::size_t place) {
    const auto other =
        std::ranges::find_if(left_, [&](std::size_t one) { return may_meet(one, place); });
    if (other == left_.end()) {
      left_.push_back(place);
    } else {
      pairs_.emplace_back(*other, place);
      left_.erase(other);
    }
  }

  // Makes `place` the opponent of the nearest paired entrant whose present opponent `may_go`, and
  // gives that opponent.
  std::optional<std::size_t> displace(std::size_t place, const auto& may_go) {
    std::size_t* goes = nullptr;
    std::size_t least = free_.size();
    const auto consider = [&](std::size_t stays, std::size_t& opponent) {
      const std::size_t distance = std::max(place, stays) - std::min(place, stays);
      if (distance >= least || !may_meet(place, stays) || !may_go(opponent)) return;
      least = distance;
      goes = &opponent;
    };
    for (Places& places : pairs_) {
      consider(places.first, places.second);
      consider(places.second, places.first);
    }
    if (!goes) return std::nullopt;
    return std::exchange(*goes, place);
  }

  // Two who may not meet each other split a pair between them.
  bool split_a_pair(std::size_t one, std::size_t other) {
    const auto freed = displace(one, [&](std::size_t place) { return may_meet(place, other); });
    if (freed) pairs_.emplace_back(*freed, other);
    return freed.has_value();
  }

  // This is quadratic, but is reached only if nearly everybody's last opponent was one of the two.
  bool split_two_pairs(std::size_t one, std::size_t other) {
    for (Places& places : pairs_) {
      const Places was = places;
      for (const auto& [stays, goes] : {was, Places{was.second, was.first}}) {
        if (!may_meet(one, stays)) continue;
        places = {one, stays};
        if (split_a_pair(goes, other)) return true;
      }
      places = was;
    }
    return false;
  }

  bool pair_two_left_over() {
    for (const std::size_t one : left_) {
      for (const std::size_t other : left_) {
        if (one >= other || !(split_a_pair(one, other) || split_two_pairs(one, other))) continue;
        std::erase_if(left_, [=](std::size_t place) { return place == one || place == other; });
        return true;
      }
    }
    return false;
  }

  void include_the_longest_waiting() {
    for (std::size_t& left : left_) {
      const auto waited_less = [&](std::size_t place) {
        return free_[place].waited < free_[left].waited;
      };
      left = displace(left, waited_less).value_or(left);
    }
  }

  std::vector<Pair> seated() {
    for (Places& places : pairs_) {
      if (places.first > places.second) std::swap(places.first, places.second);
    }
    std::ranges::sort(pairs_);
    std::vector<Pair> pairs;
    for (const Places& places : pairs_) {
      const ArenaEntrant& better = free_[places.first];
      const ArenaEntrant& worse = free_[places.second];
      pairs.push_back(better.seat_balance < worse.seat_balance ? Pair{better.number, worse.number}
                                                               : Pair{worse.number, better.number});
    }
    return pairs;
  }

  std::span<const ArenaEntrant> free_;
  std::size_t active_;
  std::vector<Places> pairs_;
  std::vector<std::size_t> left_;
};

}  // namespace

std::vector<Pair> arena_pairs(std::span<const ArenaEntrant> free_best_first, std::size_t active) {
  return ArenaPairer{free_best_first, active}.pair();
}

}  // namespace tilebout::server::pairing
