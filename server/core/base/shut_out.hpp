#pragma once

#include <string>
#include <string_view>

#include "server/core/base/time.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server {

// An operator's order that somebody with no name to ban must stay out for a time.
struct ShutOut {
  std::string subject;  // From one of the three functions below.
  std::string ordered;  // The subject that the operator gave, which is also what lifts it.
  WallTime until;

  // By the name that is shown, as in "Guest 4821".
  [[nodiscard]] static std::string of_guest(std::string_view name);

  // Everybody there. `address` is an Origin's.
  [[nodiscard]] static std::string of_address(std::string_view address);

  // Guests and new names there, since a guest who is shut out could come back as another.
  [[nodiscard]] static std::string of_newcomers_at(std::string_view address);
};

[[nodiscard]] v1::Error shut_out_error(WallTime until, WallTime now);

}  // namespace tilebout::server
