#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/arena/arena.hpp"
#include "client/arena/roster_columns.hpp"
#include "client/core/client.hpp"
#include "client/load/load.hpp"
#include "engine/rules.hpp"

// What each subcommand does, apart from the reading of its flags. All throw client::Failure.
namespace tilebout::commands {

struct ServerFlags {
  std::string address = "127.0.0.1:2048";
  std::string ca_file;
  std::string invitation;
};

// Who plays, by which rules, and against whom: the queue, unless a house level, a challenge, a code
// or a tournament is given.
struct MatchFlags {
  ServerFlags server;
  std::string name;
  std::string token_file;
  RulesRequest rules;
  std::vector<Mode> other_modes;  // That would do as well, in the queue.
  std::uint32_t house_level = 0;
  bool challenge = false;
  std::optional<std::string> opponent;  // Whom to challenge. Without one, it is a code.
  std::optional<std::string> join;
  std::uint32_t first_to = 0;  // 0 for a single match.
  std::optional<std::string> tournament;
};

// The bot is the strategy, unless one of the next two is set.
struct BotFlags {
  bots::Strategy strategy = bots::Strategy::searching;
  std::string weights;
  std::string command;
  std::optional<int> effort;
  client::ProgramOptions programs;
  std::optional<int> matches;
  bool or_house = false;
};

struct ArenaFlags {
  struct Named {
    std::string text;
    bool is_command = false;
  };

  std::vector<Named> bots;
  std::string roster;
  arena::WantedColumns columns;
  arena::Field field;
  std::optional<std::int64_t> matches;
  std::optional<std::uint64_t> seed;
  RulesRequest rules;
  std::vector<int> paces;
  std::vector<double> sprt;
  bool charges_time = false;
  std::optional<int> effort;  // For each `master` that names none of its own.
  bool solo = false;
  std::string board;  // As in "3x4", in place of the rules' size.
  std::int64_t most_moves = arena::SoloRun{}.most_moves;
};

// An invitation code is kept once the server has taken it, and need not be given again.
[[nodiscard]] client::Address address_of(const ServerFlags& flags);
[[nodiscard]] client::ClientOptions options_of(const MatchFlags& flags, bool bot);

// Only what was asked for, so that the rest stays standard if the mode is changed in the lobby.
[[nodiscard]] v1::Rules rules_of(const RulesRequest& asked);

[[nodiscard]] client::Recipe recipe_of(const BotFlags& bot);

// An id as it was given, or the last part of a link, without the punctuation that may follow one.
[[nodiscard]] std::string id_in(std::string text);

[[nodiscard]] bool is_invitation_link(std::string_view typed);

// From an id or a link.
[[nodiscard]] std::string tournament_id_of(const std::string& typed);

// Refuses a setting that the mode has no use for.
[[nodiscard]] Rules checked_rules(const RulesRequest& asked);

void play(const MatchFlags& flags);
void bot(const MatchFlags& flags, const BotFlags& bot);
void arena(const ArenaFlags& flags);

// `id` is that of a match or a series, or empty for the list of live matches.
void watch(const ServerFlags& server, const std::string& id);
void series(const ServerFlags& server, const std::string& id);
void leaderboard(const ServerFlags& server, Mode mode, bool bots, int top);
void load(const ServerFlags& server, const load::Plan& plan);

}  // namespace tilebout::commands
