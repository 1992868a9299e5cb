#include "proto/codec.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <tuple>

#include "proto/hot.hpp"
#include "proto/text.hpp"

namespace tilebout::wire {
namespace {

namespace pb = google::protobuf;

int nesting_of(std::string_view json) {
  int depth = 0;
  int deepest = 0;
  char quote = 0;  // Protobuf's parser takes single quotes too.
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (quote != 0) {
      if (letter == '\\') ++i;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '{' || letter == '[') {
      deepest = std::max(deepest, ++depth);
    } else if (letter == '}' || letter == ']') {
      --depth;
    }
  }
  return deepest;
}

// Protobuf follows its first line with a piece of the input, which might be a token.
std::string cause_in(std::string_view status) {
  status = status.substr(0, status.find('\n'));
  if (status.starts_with(": ")) status.remove_prefix(2);
  return printable(status, 200);
}

}  // namespace

void warm_up() {
  v1::ServerFrame frame;
  frame.add_messages()->mutable_snapshot()->mutable_match()->mutable_rules()->set_mode(
      v1::MODE_RACE);
  TILEBOUT_CHECK(!from_json(to_json(frame), UnknownKeys::refuse, frame));
  frame.DiscardUnknownFields();
  v1::ClientMessage message;
  TILEBOUT_CHECK(from_json(R"({"hello": {}, "unknown": 1})", UnknownKeys::refuse, message));
}

std::string to_json(const pb::Message& message) {
  pb::util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string json;
  TILEBOUT_CHECK(pb::util::MessageToJsonString(message, &json, options).ok());
  return json;
}

std::optional<Malformed> from_json(std::string_view text, UnknownKeys unknown,
                                   pb::Message& message) {
  const auto start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || text[start] != '{') {
    return Malformed{"the text is not a JSON object"};
  }
  if (nesting_of(text) > max_json_depth) {
    return Malformed{"the JSON nests deeper than " + std::to_string(max_json_depth) + " levels"};
  }
  pb::util::JsonParseOptions options;
  options.ignore_unknown_fields = unknown == UnknownKeys::ignore;
  const auto status = pb::util::JsonStringToMessage({text.data(), text.size()}, &message, options);
  if (status.ok()) return std::nullopt;
  return Malformed{"bad JSON: " + cause_in(std::string{status.message()})};
}

Result<v1::ClientMessage, Malformed> decode_client_message(std::string_view bytes, Form form) {
  v1::ClientMessage message;
  if (form == Form::json) {
    if (hot::from_json(bytes, message)) return message;
    if (auto malformed = from_json(bytes, UnknownKeys::refuse, message)) return *malformed;
  } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return Malformed{"the binary message is not a ClientMessage (send JSON as a text message)"};
  }
  if (message.body_case() == v1::ClientMessage::BODY_NOT_SET) {
    return Malformed{"the message is empty, or of a kind that this server does not know"};
  }
  return message;
}

std::string encode_client_message(const v1::ClientMessage& message, Form form) {
  if (form == Form::binary) return message.SerializeAsString();
  return message.has_move() ? hot::to_json(message.move()) : to_json(message);
}

bool decode_server_frame(std::string_view bytes, Form form, v1::ServerFrame& frame) {
  if (form == Form::binary)
    return frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  return hot::from_json(bytes, frame) || !from_json(bytes, UnknownKeys::ignore, frame);
}

void append_as_field(int number, const pb::MessageLite& message, std::string& bytes) {
  using Stream = pb::io::CodedOutputStream;
  constexpr std::uint32_t length_delimited = 2;
  const std::uint32_t tag = static_cast<std::uint32_t>(number) << 3 | length_delimited;
  const auto size = static_cast<std::uint32_t>(message.ByteSizeLong());
  const std::size_t start = bytes.size();
  bytes.resize(start + Stream::VarintSize32(tag) + Stream::VarintSize32(size) + size);
  auto* next = Stream::WriteTagToArray(tag, reinterpret_cast<std::uint8_t*>(&bytes[start]));
  std::ignore = message.SerializeWithCachedSizesToArray(Stream::WriteVarint32ToArray(size, next));
}

std::string encode_frame_item(const v1::ServerMessage& message, Form form) {
  if (form == Form::json) {
    return message.has_move_rejected() ? hot::to_json(message.move_rejected()) : to_json(message);
  }
  std::string item;
  append_as_field(v1::ServerFrame::kMessagesFieldNumber, message, item);
  return item;
}

}  // namespace tilebout::wire
