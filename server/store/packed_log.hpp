#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/core/storage/journal.hpp"

// The form in which a finished match's log is kept: about two bytes a move, where a stored::Log
// takes twelve. Unpacking gives the same bytes again, so nothing outside the store knows of it.
//
// It begins with a zero byte, as no protobuf message can. Bits follow, the highest first. A number
// is an exponential Golomb code of order 0, unless an order is named.
//
//   number, bytes   The entries before the first event, as they are.
//   number          How many events there are.
//   number          The order that makes this log's times shortest.
//
// And for each event:
//
//   1 bit           The seat.
//   number          1 for a stone. For a move, 0 if its id follows the seat's last, or else by how
//                   much it is higher.
//   2 bits          For a move, the direction.
//   number          Of that order: the milliseconds since the last event.
namespace tilebout::server::packed_log {

// Needs only the first byte.
[[nodiscard]] bool is_packed(std::string_view stored_log);

// Nothing unless the result is shorter, and has been unpacked to the very same bytes.
[[nodiscard]] std::optional<std::string> pack(std::string_view log);

// Takes either form. A packed log that cannot be read is not whole.
[[nodiscard]] journal::Log unpack(std::string_view stored_log);

}  // namespace tilebout::server::packed_log
