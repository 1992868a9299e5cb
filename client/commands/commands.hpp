#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/load/load.hpp"
#include "engine/bots/strategy.hpp"
#include "engine/rules.hpp"

// What each subcommand does, apart from the reading of its flags. All throw client::Failure.
namespace tilebout::commands {

struct ServerFlags {
  std::string address = "127.0.0.1:2048";
  std::string ca_file;
};

// Who plays, by which rules, and against whom: the queue, unless one of the last three is set.
struct MatchFlags {
  ServerFlags server;
  std::string name;
  std::string token_file;
  RulesRequest rules;
  std::uint32_t house_level = 0;
  bool challenge = false;
  std::optional<std::string> join;
};

struct SoloFlags {
  int size = 4;
  std::int64_t target = 2048;
  std::optional<std::uint64_t> seed;
  bool timed = false;
};

void play(const MatchFlags& flags);
void bot(const MatchFlags& flags, bots::Strategy strategy, int matches);
void solo(const SoloFlags& flags);
void watch(const ServerFlags& server, const std::string& match_id);
void leaderboard(const ServerFlags& server, Mode mode, bool bots, int top);
void load(const ServerFlags& server, const load::Plan& plan);

// `source` is a file, "-" for standard input, or the id of a match on the server.
void replay(const ServerFlags& server, const std::string& source);
void verify(const ServerFlags& server, const std::string& source);

}  // namespace tilebout::commands
