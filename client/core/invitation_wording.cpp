#include "client/core/invitation_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

std::string seconds_text(MatchTime time) {
  return fmt::format("{:g} s", std::chrono::duration<double>{time}.count());
}

}  // namespace

std::string code_in(std::string_view typed, std::string_view link_mark) {
  std::string text = wire::lower_case(typed);
  if (const std::size_t at = text.rfind(link_mark); at != std::string::npos) {
    text.erase(0, at + link_mark.size());
    text.resize(std::min(text.find_first_of("/?&% "), text.size()));
  }
  std::string code;
  for (const char sign : text) {
    if (sign >= 'a' && sign <= 'z') code += static_cast<char>(sign - 'a' + 'A');
    if (sign >= '0' && sign <= '9') code += sign;
  }
  return code;
}

std::string name_in(std::string_view typed) {
  const std::string_view text = wire::trimmed(typed);
  return wire::printable(text.substr(text.find_last_of("/@") + 1));
}

std::string spaced_code(const std::string& code) {
  return wire::printable(code.substr(0, code.size() / 2) + " " + code.substr(code.size() / 2));
}

std::string limits_of(const Rules& rules) {
  using namespace std::chrono_literals;
  std::string text = fmt::format("{0}x{0}. {1} {2}", rules.board_size,
                                 clock_text(rules.time_limit, rules.time_limit % 1s == 0s ? 0 : 1),
                                 traits_of(rules.mode).takes_turns ? "on each clock" : "to play");
  if (rules.increment) text += ", plus " + seconds_text(*rules.increment) + " a move";
  if (rules.idle_limit) text += "; " + seconds_text(*rules.idle_limit) + " without a move loses";
  if (rules.move_interval == 0s) return text + ".";
  return fmt::format("{}. Moves are at least {} ms apart.", text, rules.move_interval.count());
}

std::string absence_of(const v1::Player& player, v1::Availability availability) {
  const std::string name = player.name().empty() ? "Your friend" : name_of(player);
  if (availability == v1::AVAILABILITY_AWAY) return name + " is away";
  return availability == v1::AVAILABILITY_BUSY ? name + " is in another match" : "";
}

std::string why_no_start(const v1::MatchInfo& info, const v1::NoStart& no_start,
                         std::optional<Seat> you) {
  const auto called = [&](std::uint32_t number) -> std::string {
    const std::optional<Seat> seat = wire::seat_from(number);
    if (!seat) return "a player";
    return seat == you ? "you" : name_of(info.players(index_of(*seat)));
  };
  if (!no_start.withdrew().empty()) return called(no_start.withdrew(0)) + " withdrew";
  if (no_start.absent_size() > 1) return "neither player came";
  if (no_start.absent_size() == 1) return called(no_start.absent(0)) + " did not come";
  return "the server could not start it";
}

}  // namespace tilebout::client
