#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/core/base/limit.hpp"

namespace tilebout::server::reviews {

// Which reviews have a place, and whose turn it is. Addresses take turns, and each address's turn
// goes to its review with the fewest moves left. Not thread-safe.
class Queue {
 public:
  struct Load {
    std::size_t reviews = 0;
    std::size_t moves = 0;
  };

  static constexpr Load most_for_an_address{48, 250'000};

  // The second half of it is only for addresses that have nothing in the queue.
  static constexpr Load most{256, 2'000'000};

  // The limit that leaves no room for such a review. An `exempt` address has only the server's.
  [[nodiscard]] std::optional<Limit> limit_on(const std::string& address, bool exempt,
                                              std::size_t moves) const;

  // A review is in the share of each address that it was added for. It gets no turn until `note`.
  void add(const std::string& key, const std::string& address, std::size_t moves);
  void remove(const std::string& key);

  // It has so many moves left, or with nothing it wants no turn just now.
  void note(const std::string& key, std::optional<std::size_t> moves_left);

  [[nodiscard]] std::optional<std::string> take_turn();

  // How many reviews will have a turn before this one's next, at the least.
  [[nodiscard]] std::size_t ahead_of(const std::string& key) const;

 private:
  struct Entry {
    std::size_t moves = 0;
    std::optional<std::size_t> moves_left;
  };

  struct Share {
    std::string address;
    std::vector<std::string> keys;  // Never empty.
  };

  [[nodiscard]] std::vector<std::string> in_order(const Share& share) const;

  std::map<std::string, Entry> entries_;
  std::list<Share> shares_;  // The first has the next turn.
};

}  // namespace tilebout::server::reviews
