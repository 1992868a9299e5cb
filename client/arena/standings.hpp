#pragma once

#include <map>

#include "client/arena/mistakes.hpp"
#include "client/arena/stable.hpp"

namespace tilebout::arena {

// Two matches on one seed. The first bot has the first seat in the first, and the other in the
// second.
struct PlayedPair {
  std::array<std::size_t, 2> entrants;
  std::array<PlayedMatch, 2> matches;
};

// How a contest stands.
class Standings {
 public:
  // Both outlive this.
  Standings(const Field& field, const Contest& contest);

  void add(const PlayedPair& pair, client::Progress& progress);

  [[nodiscard]] bool is_decided() const;
  [[nodiscard]] std::string in_brief() const;
  [[nodiscard]] std::string in_full(const MistakeLists& mistakes) const;

  // Of the bots that would do worse on a server, which charges for their time.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  struct Standing {
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    std::map<EndReason, std::int64_t> losses_by_cause;
    Sample pairs;
    std::vector<Sample> pairs_against;
    Record record;

    [[nodiscard]] double points_a_pair() const;
    [[nodiscard]] std::int64_t lost_by(EndReason cause) const;
  };

  [[nodiscard]] std::vector<std::size_t> best_first() const;
  [[nodiscard]] Sheet sheet() const;
  [[nodiscard]] std::string losses_table() const;
  [[nodiscard]] std::string sprt_line() const;

  const Field& field_;
  const Contest& contest_;
  std::vector<Standing> standings_;
  std::int64_t matches_ = 0;
};

}  // namespace tilebout::arena
