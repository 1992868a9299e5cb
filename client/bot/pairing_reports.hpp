#pragma once

#include <ostream>
#include <set>
#include <string>

#include "client/core/address.hpp"
#include "client/core/mirror.hpp"
#include "tilebout/v1/tournament.pb.h"

namespace tilebout::client {

// Prints a line for each of a bot's pairings that no match's line has told the result of: a bye, a
// forfeit, a series, or a match that ended while the bot was away. These come from an HTTP route,
// which is asked only when the bot's standing shows that one is missing.
class PairingReports {
 public:
  PairingReports(Address server, std::ostream& out) : server_(std::move(server)), out_(out) {}

  // The bot has heard the end of this match.
  void add(const Mirror& ended);

  [[nodiscard]] bool are_due(const v1::Entry& entry) const;
  [[nodiscard]] bool are_ahead_of(const v1::Entry& entry) const;

  // Blocks, and throws Failure.
  void print(const v1::Entry& entry);

 private:
  Address server_;
  std::ostream& out_;
  std::set<std::string> told_matches_;  // Each decided a pairing by itself.
  std::set<std::uint32_t> told_pairings_;
  std::uint32_t told_results_ = 0;
  std::uint32_t last_bye_round_ = 0;
};

}  // namespace tilebout::client
