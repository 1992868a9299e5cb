#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "client/core/address.hpp"
#include "client/core/failure.hpp"
#include "proto/codec.hpp"

// A request to any route under /api/v1/. They block, and throw Failure, as they do at once on
// `stop`. Not public.
namespace tilebout::client {

// The server answered 404.
class NotFound : public Failure {
 public:
  using Failure::Failure;
};

// The server answered 401.
class Unauthorized : public Failure {
 public:
  using Failure::Failure;
};

// As in "&page=2", or nothing for an empty value.
[[nodiscard]] std::string parameter(const std::string& name, const std::string& value);

struct HttpCall {
  std::string route;
  std::string token;                      // Of the player on whose behalf it is, if any.
  std::optional<std::string> body;        // With one it is a POST.
  std::optional<std::string> invitation;  // In place of the one that is saved.
};

[[nodiscard]] std::string call(const Address& server, const HttpCall& asked,
                               const std::stop_token& stop = {});

// A plain GET.
[[nodiscard]] std::string fetch_body(const Address& server, const std::string& route,
                                     const std::stop_token& stop = {});

template <class Message>
[[nodiscard]] Message message_from(const Address& server, const std::string& body) {
  Message message;
  if (const auto bad = wire::from_json(body, wire::UnknownKeys::ignore, message)) {
    throw Failure{"the answer of " + server.authority() + " makes no sense: " + bad->cause};
  }
  return message;
}

template <class Message>
[[nodiscard]] Message fetch(const Address& server, const std::string& route,
                            const std::stop_token& stop = {}) {
  return message_from<Message>(server, fetch_body(server, route, stop));
}

}  // namespace tilebout::client
