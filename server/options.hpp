#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "server/bus/nats_settings.hpp"
#include "server/core/base/settings.hpp"
#include "server/logging.hpp"
#include "server/net/gateway.hpp"

namespace tilebout::server {

enum class Command : std::uint8_t {
  serve,
  check,
  prune,
  backup,
  ban,
  unban,
  players,
  rename_player,
  shut_out,
  let_in,
  shut_outs,
  new_token,
  delete_player,
  cancel_tournament,
  strike_run,
  import
};

struct Options {
  Command command = Command::serve;
  std::string subject;  // The command's file or player.
  std::string new_name;
  std::chrono::minutes shut_out_for = std::chrono::hours{24};

  std::string database = "tilebout.db";
  bus::NatsSettings nats;
  bool sync_commits = false;
  std::chrono::days prune_older_than{};  // For the server to do daily. Zero for never.
  std::chrono::days older_than{};        // These two are for the command `prune`.
  bool dry_run = false;
  int threads = 1;
  int bot_threads = 1;
  std::string house_weights;
  std::string blocked_names;
  Settings core;
  net::GatewaySettings gateway;
  LogSettings log;
};

// From the command line, then the environment, then the config file. Nothing if --help or
// --version has been answered. Throws StartupError, with the name of what is wrong.
[[nodiscard]] std::optional<Options> read_options(int argc, const char* const* argv);

}  // namespace tilebout::server
