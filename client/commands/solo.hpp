#pragma once

#include <memory>

#include "client/commands/commands.hpp"
#include "client/console/live_view.hpp"
#include "client/core/run_routes.hpp"

// The subcommands of the classic game, offline and on a server. All throw client::Failure.
namespace tilebout::commands {

struct SoloFlags {
  int size = 4;
  std::string board;  // As in "3x4", in place of the size.
  std::int64_t target = 2048;
  std::optional<std::uint64_t> seed;
  bool timed = false;
  std::optional<std::string> ghost;
};

struct RecordFlags {
  client::RecordTable table;
  std::string name;
  int top = 20;
};

[[nodiscard]] Board empty_board_of(const SoloFlags& flags);

// The name of one of the boards that runs are played on, from what was typed.
[[nodiscard]] std::string run_board_of(const std::string& typed);

void solo_offline(const SoloFlags& flags);
void solo_on_server(const MatchFlags& match, const SoloFlags& flags);
void bot_solo(const MatchFlags& match, const BotFlags& bot, const SoloFlags& flags);

void records(const ServerFlags& server, RecordFlags flags);

// A named player's bests and runs. `board` is empty for all.
void runs(const ServerFlags& server, const std::string& name, const std::string& board, int top);

// What `p` shows in the lobby of `play`.
[[nodiscard]] std::unique_ptr<console::Screen> solo_beside_the_lobby(console::LiveView& live);

}  // namespace tilebout::commands
