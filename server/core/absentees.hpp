#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "server/core/account.hpp"

namespace tilebout::server {

// Players who have gone and left something of one kind behind, by address. When room is needed, it
// says whose must give way: a guest's before a named player's, and the oldest first.
class Absentees {
 public:
  // Whether this one's can give way just now.
  using Filter = std::function<bool(PlayerId)>;

  void add(PlayerId player, const std::string& address, Instant now);
  void remove(PlayerId player);

  [[nodiscard]] std::size_t count_at(const std::string& address) const;
  [[nodiscard]] std::optional<PlayerId> first_at(const std::string& address,
                                                 const Filter& can_give_way) const;

  // Begins with the address that has the most.
  [[nodiscard]] std::optional<PlayerId> first_anywhere(const Filter& can_give_way) const;

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  using Turn = std::tuple<bool /*named*/, Instant, PlayerId>;

  struct Entry {
    std::string address;
    Turn turn;
  };

  std::unordered_map<PlayerId, Entry> entries_;
  std::unordered_map<std::string, std::set<Turn>> by_address_;
  std::set<std::pair<std::size_t, std::string>, std::greater<>> by_count_;
};

}  // namespace tilebout::server
