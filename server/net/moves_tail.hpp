#pragma once

#include <functional>
#include <string>

#include "proto/scratchpad.hpp"
#include "server/net/http_reply.hpp"

namespace tilebout::server::net {

// A replay's moves, which take ten times the memory as JSON, and so are written as they are read.
struct MoveList {
  std::size_t count = 0;
  std::size_t memory = 0;
  std::function<void(std::size_t index, wire::Scratchpad&)> write;  // One object.
};

// As a field of an object.
void write_direction(v1::Direction direction, wire::Scratchpad& pad);

// `replay` has an empty field `moves`, which the answer fills.
[[nodiscard]] HttpReply reply_with_moves(const google::protobuf::Message& replay, MoveList moves);

}  // namespace tilebout::server::net
