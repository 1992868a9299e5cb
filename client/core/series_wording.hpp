#pragma once

#include <optional>
#include <string>

#include "client/core/address.hpp"
#include "engine/seat.hpp"
#include "tilebout/v1/game.pb.h"

// Series in words. `you` is the reader's side, which comes first in a score, and is absent for an
// onlooker. Whatever came from a server is made printable.
namespace tilebout::client {

// As in "Race to 512, first to 3", or only the first part if `first_to` is 0.
[[nodiscard]] std::string title_of(const v1::Rules& rules, std::uint32_t first_to);

// As in "Series 2-1, first to 3", with the wins of `first` first. A `result` of the match is
// counted. Empty if the match is in no series.
[[nodiscard]] std::string series_score_of(const v1::MatchInfo& info, Seat first,
                                          const std::optional<v1::Result>& result);

// As in "You lead 2-1, first to 3.", or once it is over "bob wins the series 3-1."
[[nodiscard]] std::string standing_of(const v1::Series& series, std::optional<std::uint32_t> you);

// Why it ended before anyone had enough wins, as in "bob left." Otherwise empty.
[[nodiscard]] std::string why_cut_short(const v1::Series& series, std::optional<std::uint32_t> you);

// Both of those, and where a browser shows the series, in one line.
[[nodiscard]] std::string report_of(const v1::Series& series, std::optional<std::uint32_t> you,
                                    const Address& server);

// As in "ada wins, 1200 to 800".
[[nodiscard]] std::string outcome_of(const v1::Series& series, const v1::Series::Match& match);

}  // namespace tilebout::client
