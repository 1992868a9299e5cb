#pragma once

#include <future>
#include <optional>
#include <stop_token>

#include "client/console/lobby_terms.hpp"
#include "client/console/text_rows.hpp"
#include "client/core/address.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::console {

// Asks the server every few seconds who is there, on another thread.
class CrowdPoll {
 public:
  static constexpr std::chrono::seconds interval{2};

  explicit CrowdPoll(client::Address server) : server_(std::move(server)) {}
  CrowdPoll(const CrowdPoll&) = delete;
  CrowdPoll& operator=(const CrowdPoll&) = delete;
  ~CrowdPoll() { stop_.request_stop(); }

  // It asks only while this is being called.
  void update(Instant now);

  // Absent unless there is a recent answer.
  [[nodiscard]] std::optional<v1::Crowd> crowd(Instant now) const;

 private:
  client::Address server_;
  std::stop_source stop_;
  std::future<std::optional<v1::Crowd>> answer_;
  std::optional<v1::Crowd> crowd_;
  Instant answered_at_;
};

// How many people play and wait in each mode.
void add_crowd(TextRows& rows, const v1::Crowd& crowd);

// As in "Somebody is waiting for a duel", of a mode that is not in `terms`. Empty if nobody is.
[[nodiscard]] std::string waiting_elsewhere(const v1::Crowd& crowd, const Terms& terms);

}  // namespace tilebout::console
