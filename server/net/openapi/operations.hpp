#pragma once

#include <google/protobuf/descriptor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilebout::server::net::openapi {

// It is in the path if the path has its name in braces, and otherwise in the query.
struct Parameter {
  enum class Type : std::uint8_t { string, integer, boolean };

  std::string name;
  std::string description;
  Type type = Type::string;
  std::vector<std::string> choices;  // None if any value will do.
  std::optional<int> most;           // The number is then from 1 to this.
  bool required = false;             // One in the path always is.
};

struct Body {
  std::string media_type;
  const google::protobuf::Descriptor* message = nullptr;  // Null unless it is one, in JSON.
};

template <class Message>
[[nodiscard]] Body json() {
  return {"application/json", Message::descriptor()};
}

struct Response {
  unsigned status = 200;
  std::string description;
  std::vector<Body> bodies;  // None for an Error.
};

// One method of one route. It need not list 429 and 503 unless they have a cause of its own, nor
// the 400 for a bad query.
struct Operation {
  std::string name;  // What a generated client calls it.
  std::string method = "get";
  std::string path;
  std::string summary;
  bool needs_token = false;  // A player's, as "Authorization: Bearer TOKEN". It adds status 401.
  std::vector<Parameter> parameters;
  std::optional<Body> request;
  std::vector<Response> responses;
};

// All that the public port answers, but for the page's files and the WebSocket.
[[nodiscard]] std::vector<Operation> operations();

}  // namespace tilebout::server::net::openapi
