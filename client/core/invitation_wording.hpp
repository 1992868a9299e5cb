#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules.hpp"
#include "engine/seat.hpp"
#include "tilebout/v1/server.pb.h"

// Codes, the rules that they stand for and matches that never started, in words.
namespace tilebout::client {

// The code in what a person typed or pasted: a code or a whole link, with any stray punctuation.
// In a link it follows `link_mark`.
[[nodiscard]] std::string code_in(std::string_view typed, std::string_view link_mark = "/join/");

// The player's name in what a person typed or pasted: a name, "@name" or the link to a profile.
[[nodiscard]] std::string name_in(std::string_view typed);

// As in "ABC DEF".
[[nodiscard]] std::string spaced_code(const std::string& code);

// All the settings that the title leaves out, as in "4x4. 3:00 to play; 30 s without a move loses."
[[nodiscard]] std::string limits_of(const Rules& rules);

// As in "bob is away". Empty for a player who is free.
[[nodiscard]] std::string absence_of(const v1::Player& player, v1::Availability availability);

// As in "bob did not come". `info` has two players, and `you` is absent for an onlooker.
[[nodiscard]] std::string why_no_start(const v1::MatchInfo& info, const v1::NoStart& no_start,
                                       std::optional<Seat> you);

}  // namespace tilebout::client
