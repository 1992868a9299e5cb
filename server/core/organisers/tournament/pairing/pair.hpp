#pragma once

#include <cstdint>
#include <optional>

// Who plays whom, as pure functions of plain numbers. The same arguments always give the same
// pairs.
namespace tilebout::server::pairing {

using Number = std::uint32_t;

// `first` has seat 0. With no `second` it is a bye.
struct Pair {
  Number first = 0;
  std::optional<Number> second;

  friend bool operator==(const Pair&, const Pair&) = default;
};

}  // namespace tilebout::server::pairing
