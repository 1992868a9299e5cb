#pragma once

#include <deque>
#include <ostream>
#include <set>
#include <string>

#include "client/bot/runner.hpp"
#include "client/core/audit.hpp"

namespace tilebout::client {

// Checks each match of a bot's run, prints its line and each series's, and keeps the tally. A match
// of a series can end while the bot is away, and is then taken from its replay.
class MatchReports {
 public:
  MatchReports(Address server, std::ostream& out) : server_(std::move(server)), out_(out) {}

  void add(const Mirror& ended);

  // Keeps what was seen of a match, to check it against the replay if its end is missed.
  void note_interrupted(const Mirror& match) { interrupted_ = match; }

  // Adds the matches whose end the bot has missed, and the result once there is one. `awaited` is
  // the id of the match whose end it has yet to hear, or empty.
  void add(const v1::Series& series, std::uint32_t side, const std::string& awaited);

  // Throws Failure for a match that does not verify, and if a replay that it needs cannot be had
  // after several calls, unless the bot has a tournament to go on with. Call it only while
  // connected, so that a server that is down uses up no try.
  void print(Instant now);

  [[nodiscard]] bool all_printed() const { return due_.empty(); }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  // A match, if it has an id, and otherwise a line that is ready.
  struct Report {
    std::string match_id;
    Seat seat = Seat::first;
    std::optional<Mirror> seen;
    std::string line;
    int Tally::*counts_as = nullptr;
  };

  [[nodiscard]] std::optional<Difference> complete(Report& report) const;

  Address server_;
  std::ostream& out_;
  std::deque<Report> due_;  // The bot asks for no more until it is empty, so one series at most.
  std::set<std::string> added_;  // The matches of the series at hand.
  std::string reported_series_;
  std::optional<Mirror> interrupted_;
  int failed_tries_ = 0;
  Instant next_try_;
  Tally tally_;
};

}  // namespace tilebout::client
