#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "client/core/address.hpp"
#include "tilebout/v1/client.pb.h"
#include "tilebout/v1/server.pb.h"

namespace tilebout::client {

struct ClientOptions {
  Address server;

  // With neither a name nor a token file, a guest. A name is registered unless there is a token
  // for it already, and its token is kept in `token_file` or else in the config folder. A
  // registration that was cut short is finished by the next client with the same options.
  std::string name;
  std::filesystem::path token_file;
  bool bot = false;

  // For how long a lost connection is tried again. The first is tried once.
  std::chrono::milliseconds patience = std::chrono::minutes{10};

  // Asks the server to say all that it holds for the player, on each change. A Participant then
  // draws on that, and can play a series. Without a Participant, you must send CaughtUp yourself.
  bool wants_status = false;

  // Pings a server that has been quiet for a second, for the sake of Client::server_is_silent.
  bool probes = false;

  // The newest version of the rules that the caller can play. `newest_rules_version` is the newest
  // that Mirror and the engine know.
  std::uint32_t rules_version = 1;

  // For a named player: the connection is only for running tournaments. It never plays, and leaves
  // the player's other connection alone.
  bool as_host = false;

  // If the name is registered now, it takes over this guest's runs and bests.
  std::string guest_token;
};

// The connection is lost, and will be tried again. A Welcome says when it is back.
struct Reconnecting {
  std::string cause;
  std::chrono::milliseconds in{};
};

// The last notice.
struct Disconnected {
  std::string cause;
};

using Notice = std::variant<v1::ServerMessage, Reconnecting, Disconnected>;

// A connection that says hello, and comes back as the same player when it is lost, unless another
// has replaced it. It runs on a thread of its own, so the caller may think for as long as it
// likes. Use it from one thread.
class Client {
 public:
  // Throws Failure if the token file cannot be used. All later trouble comes as notices.
  explicit Client(ClientOptions options);

  // Gives what was sent a moment to leave.
  ~Client();

  // Dropped unless the player has been welcomed and is still connected.
  void send(const v1::ClientMessage& message);

  [[nodiscard]] std::optional<Notice> next(std::chrono::milliseconds timeout);

  // For poll(2): readable while there is a notice.
  [[nodiscard]] int notice_descriptor() const;

  // With ClientOptions::probes: a ping is overdue, though the connection is not given up yet.
  [[nodiscard]] bool server_is_silent() const;

 private:
  class Worker;

  std::unique_ptr<Worker> worker_;
};

}  // namespace tilebout::client
