#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/organisers/queue/probation.hpp"

namespace tilebout::server {

struct Seeker {
  // Rules that would do, and the player's skill in their mode.
  struct Wish {
    Rules rules;
    glicko::Skill skill;
  };

  PlayerId player{};
  std::vector<Wish> wishes;  // The favourite first, and each of another mode.
  Instant since;
  bool bot = false;
  bool stood_up = false;  // In the last match. Then anyone is within reach at once.
  std::string group;      // For Probation. Empty for one who is known to show up.
  std::optional<Instant> dodged_at;
};

// The queue. Each seeker has a reach in rating points, which grows with the wait, and is paired
// with its nearest neighbour as soon as that one is within reach. A seeker has a place in line for
// each wish, and leaves them all together. Every operation is logarithmic.
class Matchmaker {
 public:
  struct Pair {
    PlayerId first;
    PlayerId second;
    Rules rules;
  };

  explicit Matchmaker(Duration probation) : probation_(probation) {}

  // The player must not be in the queue already.
  void add(const Seeker& seeker, Instant now);
  void remove(PlayerId player, Instant now);
  void note_dodge(const std::string& group, Instant now);

  // Removes and returns the closest pair that fits by now. Of pairs that are equally close it is
  // the one with the longest wait, under the rules that the two like best.
  std::optional<Pair> take(Instant now);

  // When `take` may next give a pair, if nobody comes or goes.
  [[nodiscard]] std::optional<Instant> next_pair_at() const;

  [[nodiscard]] bool has(PlayerId player) const { return entries_.contains(player); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  // Sorts those who may meet next to each other, by rating.
  struct Place {
    Rules rules;
    bool bot;
    bool on_probation;
    double rating;
    PlayerId player;
    std::size_t wish;  // Which of the player's.

    // NOLINTNEXTLINE(*-nullptr,*-bool-conversion): it objects to what the compiler writes.
    friend auto operator<=>(const Place&, const Place&) = default;
  };

  // When a seeker reaches its nearest neighbour.
  struct Chance {
    Instant at;
    bool can_wait;  // False comes first.
    double gap;
    Instant longest_since;
    std::size_t reluctance;  // How far down their lists of wishes the two have to go.
    PlayerId player;
    std::size_t wish;
    PlayerId neighbour;

    // NOLINTNEXTLINE(*-nullptr): likewise.
    friend auto operator<=>(const Chance&, const Chance&) = default;
  };

  using Line = std::set<Place>;

  struct Spot {
    Line::iterator place;
    double first_reach;
    std::optional<Chance> chance;
  };

  struct Entry {
    std::vector<Spot> spots;  // By wish.
    Instant since;
    bool stood_up;
  };

  void line_up(const Place& place, Instant now);
  void step_out(Spot& spot, Instant now);
  void set_probation(PlayerId player, bool on_probation, Instant now);
  void reconsider(Line::iterator place, Instant now);

  Probation probation_;
  Line line_;
  std::set<Chance> chances_;
  std::unordered_map<PlayerId, Entry> entries_;
};

}  // namespace tilebout::server
