#pragma once

#include <cstdint>
#include <optional>

#include "engine/direction.hpp"
#include "engine/position.hpp"
#include "proto/codec.hpp"
#include "tilebout/v1/game.pb.h"

// Between messages and engine types. What comes from a message is checked; the other way cannot
// fail.
namespace tilebout::wire {

[[nodiscard]] v1::Direction to_wire(Direction direction);
[[nodiscard]] v1::Mode to_wire(Mode mode);
[[nodiscard]] v1::Rules to_wire(const Rules& rules);
[[nodiscard]] v1::Board to_wire(const Board& board);
[[nodiscard]] v1::Result to_wire(const Outcome& outcome, const BySeat<Score>& scores);

[[nodiscard]] inline std::uint32_t to_wire(Seat seat) { return index_of(seat); }
[[nodiscard]] inline std::uint32_t to_wire(MatchTime time) {
  return static_cast<std::uint32_t>(time.count());
}

// The protocol's scores have 32 bits, which at a move a millisecond is still twenty times what an
// hour can bring. A larger one is sent as the largest there is.
[[nodiscard]] std::uint32_t score_to_wire(Score score);

[[nodiscard]] std::optional<Direction> direction_from(v1::Direction direction);
[[nodiscard]] std::optional<Mode> mode_from(v1::Mode mode);
[[nodiscard]] std::optional<Seat> seat_from(std::uint32_t seat);

Result<Board, Malformed> board_from(const v1::Board& board, int size);
Result<Outcome, Malformed> outcome_from(const v1::Result& result);

// The rules that a client asks for. `pace`, the operator's setting, replaces the mode's own.
Result<Rules, RulesError> requested_rules(const v1::Rules& asked, std::optional<MatchTime> pace,
                                          std::uint32_t version = rules_version);

// The rules that a match is played by. They must be complete, and of a version that we know.
Result<Rules, Malformed> rules_of(const v1::MatchInfo& info);

// The house's name has spaces, so no player can register it.
[[nodiscard]] v1::Player house_player(std::uint32_t level);
[[nodiscard]] bool is_house(const v1::Player& player);

}  // namespace tilebout::wire
