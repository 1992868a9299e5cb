#pragma once

#include <optional>
#include <string>

#include "client/core/address.hpp"
#include "engine/position.hpp"
#include "engine/replay.hpp"
#include "tilebout/v1/game.pb.h"

// Matches in words, the same in every client. Whatever came from a server is made printable.
namespace tilebout::client {

[[nodiscard]] std::string name_of(const v1::Player& player);

// As in "ada 1662?", where the question mark is for a provisional rating.
[[nodiscard]] std::string name_and_rating(const v1::Player& player);
[[nodiscard]] std::string rating_text(const v1::Rating& rating);

// As in "Race to 512 on 5x5".
[[nodiscard]] std::string title_of(const Rules& rules);

// One line on how the mode is won.
[[nodiscard]] std::string goal_of(const Rules& rules);

// Who won and why, as in "You win: bob ran out of moves." `you` is absent for an onlooker.
[[nodiscard]] std::string verdict_of(const v1::MatchInfo& info, const v1::Result& result,
                                     std::optional<Seat> you);

// As in "1500 -> 1662 (+162)". Empty if the match was unrated.
[[nodiscard]] std::string rating_change_of(const v1::Result& result, Seat seat);

// The outcome of the check after a match.
[[nodiscard]] std::string fairness_of(const std::optional<Difference>& difference);

[[nodiscard]] std::string set_aside_notice(const std::string& match_id);

// Where a browser takes up a challenge.
[[nodiscard]] std::string challenge_link(const Address& server, const std::string& code);

[[nodiscard]] std::string cannot_reach(const Address& server, const std::string& cause);

// The message of an HTTP failure's Error, or else its status.
[[nodiscard]] std::string cause_of_refusal(unsigned status, std::string_view body);

// As in "2:05", or "2:05.3" with one decimal.
[[nodiscard]] std::string clock_text(MatchTime time, int decimals = 0);

}  // namespace tilebout::client
