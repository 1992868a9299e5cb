#pragma once

#include <string>
#include <string_view>

#include "engine/match.hpp"
#include "proto/codec.hpp"

// The messages that come with every move, written and read by hand. Protobuf's JSON printer and
// parser would cost several times all the rest of a move. Property tests hold each function to
// what protobuf gives. Not public.
namespace tilebout::wire::hot {

// What `write_event` makes a Delta of.
struct Delta {
  Event event;
  Mode mode;
  std::uint32_t move_id;
};

// As `wire::encode_frame_item` does for the message with that Delta.
[[nodiscard]] std::string encode_frame_item(const Delta& delta, Form form);

// As `to_json` does for the message that holds one. An enum's value must have a name.
[[nodiscard]] std::string to_json(const v1::MoveRejected& rejected);
[[nodiscard]] std::string to_json(const v1::Move& move);

// A move as any usual JSON library spells it, and a frame of deltas as the server does. For any
// other text they return false, and it is left to protobuf.
[[nodiscard]] bool from_json(std::string_view json, v1::ClientMessage& message);
[[nodiscard]] bool from_json(std::string_view json, v1::ServerFrame& frame);

// By number, in quotes.
inline constexpr std::array<std::string_view, v1::Direction_ARRAYSIZE> quoted_directions{
    R"("DIRECTION_UNSPECIFIED")", R"("DIRECTION_LEFT")", R"("DIRECTION_RIGHT")",
    R"("DIRECTION_UP")", R"("DIRECTION_DOWN")"};

}  // namespace tilebout::wire::hot
