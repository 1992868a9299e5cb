#pragma once

#include <string>
#include <string_view>

#include "tilebout/v1/client.pb.h"
#include "tilebout/v1/server.pb.h"

// JSON for the messages that come with every move, without protobuf's printer and parser, which
// would cost several times all the rest of a move. Each function gives what protobuf would, or
// else returns false and leaves the work to protobuf. Not public.
namespace tilebout::wire::hot {

// Deltas, rejections and moves. They append to `json`, and on false have not touched it.
[[nodiscard]] bool write(const v1::ServerMessage& message, std::string& json);
[[nodiscard]] bool write(const v1::ClientMessage& message, std::string& json);

// A move as any usual JSON library spells it, and a frame of deltas as `write` does.
[[nodiscard]] bool read(std::string_view json, v1::ClientMessage& message);
[[nodiscard]] bool read(std::string_view json, v1::ServerFrame& frame);

}  // namespace tilebout::wire::hot
