#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/result.hpp"
#include "tilebout/v1/client.pb.h"
#include "tilebout/v1/server.pb.h"

namespace tilebout::wire {

enum class Form : std::uint8_t { binary, json };

// Why some bytes or some message cannot be used, in printable text.
struct Malformed {
  std::string cause;
};

// No message of ours nests half as deep.
inline constexpr int max_json_depth = 16;

enum class UnknownKeys : std::uint8_t { refuse, ignore };

// For `main`, before any thread starts. Protobuf builds its tables at first use, behind guards that
// ThreadSanitizer cannot see in a prebuilt library, and so would take for a race.
void warm_up();

// Spells out fields that are zero or empty.
[[nodiscard]] std::string to_json(const google::protobuf::Message& message);

[[nodiscard]] std::optional<Malformed> from_json(std::string_view text, UnknownKeys unknown,
                                                 google::protobuf::Message& message);

// The result always has a body.
Result<v1::ClientMessage, Malformed> decode_client_message(std::string_view bytes, Form form);

[[nodiscard]] std::string encode_client_message(const v1::ClientMessage& message, Form form);

// False if the bytes are no ServerFrame.
[[nodiscard]] bool decode_server_frame(std::string_view bytes, Form form, v1::ServerFrame& frame);

// Appends `message` as one more element of the repeated field `number` of the message in `bytes`.
void append_as_field(int number, const google::protobuf::MessageLite& message, std::string& bytes);

// A message as it stands inside a ServerFrame, so that frames are made by joining bytes.
[[nodiscard]] std::string encode_frame_item(const v1::ServerMessage& message, Form form);

// What goes before, between and after such items to make a ServerFrame.
struct FrameJoints {
  std::string_view before;
  std::string_view between;
  std::string_view after;
};

[[nodiscard]] constexpr FrameJoints frame_joints(Form form) {
  return form == Form::json ? FrameJoints{R"({"messages":[)", ",", "]}"} : FrameJoints{};
}

}  // namespace tilebout::wire
