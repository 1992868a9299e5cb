#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

// One pass over the matches, which puts the logs of finished ones into the form of packed_log.hpp.
//
// Invariants, and why they hold:
//   - No game changes. A log is replaced only if its match can be played again from it, and if the
//     packed form has been unpacked to the same bytes. Any other row is left as it is.
//   - Each match up to `packing.done_to` has ended and has had its turn. That number is stored with
//     the logs, and never passes a live match, so a pass can be cut short at any point.
class Packing {
 public:
  // Runs in each transaction that stores a packed log.
  using WithEachWrite = std::function<void(Connection&)>;

  explicit Packing(Connection& db, WithEachWrite with_each_write = {})
      : db_(db), with_each_write_(std::move(with_each_write)) {}

  // False once the pass is over. After a StoreError the same step can be tried again.
  bool step();

  [[nodiscard]] std::int64_t matches_packed() const { return matches_packed_; }

 private:
  struct Place {
    MatchNumber looked_to = 0;
    MatchNumber done_to = 0;
  };

  struct Change {
    MatchNumber match;
    std::size_t old_size;
    std::string log;
  };

  // Moves `place` on, and gives the matches that it passed whose logs are not packed.
  [[nodiscard]] std::vector<MatchNumber> look_ahead(Place& place);
  [[nodiscard]] std::optional<Change> change_for(MatchNumber number);
  void write(const std::vector<Change>& changes, MatchNumber done_to);

  Connection& db_;
  WithEachWrite with_each_write_;
  std::optional<Place> place_;
  MatchNumber stored_done_to_ = 0;
  std::int64_t matches_packed_ = 0;
};

}  // namespace tilebout::server::sql
