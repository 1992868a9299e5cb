#include "server/core/base/shut_out.hpp"

#include "proto/text.hpp"
#include "server/core/base/messages.hpp"

namespace tilebout::server {

std::string ShutOut::of_guest(std::string_view name) { return wire::lower_case(name); }

std::string ShutOut::of_address(std::string_view address) {
  return "address " + std::string{address};
}

std::string ShutOut::of_newcomers_at(std::string_view address) {
  return "newcomers at " + std::string{address};
}

v1::Error shut_out_error(WallTime until, WallTime now) {
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(until - now).count();
  const auto hours = std::chrono::ceil<std::chrono::hours>(until - now).count();
  const std::string time =
      minutes < 120 ? std::to_string(minutes) + " min" : std::to_string(hours) + " hours";
  return closing(make_error(
      v1::ERROR_CODE_BANNED,
      "the operator has shut you, or your address, out of this server for another " + time,
      std::min<Duration>(until - now, std::chrono::days{30})));
}

}  // namespace tilebout::server
