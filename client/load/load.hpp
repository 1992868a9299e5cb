#pragma once

#include <ostream>
#include <string>

#include "client/core/address.hpp"

namespace tilebout::load {

struct Plan {
  int players = 100;
  int spectators = 0;
  int idlers = 0;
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
