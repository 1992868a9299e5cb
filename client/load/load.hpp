#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>

#include "client/core/address.hpp"

namespace tilebout::load {

inline constexpr int usual_arrivals = 256;

enum class Game : std::uint8_t { race, battle, run };

[[nodiscard]] std::optional<Game> game_named(std::string_view name);

struct Plan {
  Game game = Game::race;
  int players = 100;
  int spectators = 0;
  int idlers = 0;
  int arrivals = usual_arrivals;
  double rate = 5;  // Each player's moves a second; 0 is flat out.
  double seconds = 10;
  int churn_percent = 0;
  std::string tournament_id;  // The players enter it, and the spectators follow it.
  std::string trace_path;
  bool json_messages = false;
  bool json_report = false;
};

// Prints the report to `out`. Throws client::Failure if the crowd cannot get in and, after the
// report, if there were errors.
void run(const client::Address& server, const Plan& plan, std::ostream& out,
         std::ostream& progress);

}  // namespace tilebout::load
