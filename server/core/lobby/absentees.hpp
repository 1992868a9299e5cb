#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "server/core/runtime/context.hpp"

namespace tilebout::server {

// Players who have gone and left something of one kind behind, such as a code. It gives way when
// its address has too many or the server needs the room: a guest's before a named player's, and the
// oldest first.
class Absentees {
 public:
  // `give_way` ends what the player left, and removes the player from here.
  Absentees(const Context& context, std::function<bool(PlayerId)> can_give_way,
            std::function<void(PlayerId)> give_way)
      : context_(context), can_give_way_(std::move(can_give_way)), give_way_(std::move(give_way)) {}

  // Some at that address may give way at once, this player included. An address that is not known,
  // as after a restart, has no limit.
  void add(PlayerId player, const Origin& origin, Instant now);
  void remove(PlayerId player);

  // Makes one give way, beginning with the address that has the most. False if none can.
  [[nodiscard]] bool make_room();

 private:
  using Turn = std::tuple<bool /*named*/, Instant, PlayerId>;

  struct Entry {
    std::string address;
    Turn turn;
  };

  [[nodiscard]] std::size_t count_at(const std::string& address) const;
  [[nodiscard]] std::optional<PlayerId> first_at(const std::string& address) const;

  const Context& context_;
  std::function<bool(PlayerId)> can_give_way_;
  std::function<void(PlayerId)> give_way_;
  std::unordered_map<PlayerId, Entry> entries_;
  std::unordered_map<std::string, std::set<Turn>> by_address_;
  std::set<std::pair<std::size_t, std::string>, std::greater<>> by_count_;
};

}  // namespace tilebout::server
