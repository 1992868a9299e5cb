#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "client/bot/solo_player.hpp"

namespace tilebout::client {

// A bot's runs in a time attack, on its owner's connection. Its owner keeps the entry.
class TimeAttacker {
 public:
  TimeAttacker(Client& connection, const Address& server, Bot& bot, std::ostream& out,
               std::ostream& log)
      : server_(server), log_(log), player_(connection, server, bot, out) {}

  // Call it often while the bot may play. It begins a run whenever the last has ended, or has made
  // the target tile and so can gain nothing more.
  void play_in(const std::string& tournament_id, Instant now);

  // Each is as SoloPlayer's.
  [[nodiscard]] std::optional<Notice> next_notice_or_move() {
    return player_.next_notice_or_move();
  }
  void take(const Notice& notice, Instant now);
  [[nodiscard]] const std::optional<Forfeit>& forfeit() const { return player_.forfeit(); }

  [[nodiscard]] bool has_open_run() { return player_.runs().has_open_run(); }

 private:
  void open(const std::string& tournament_id);
  void say_once(const std::string& cause);

  Address server_;
  std::ostream& log_;
  SoloPlayer player_;
  std::optional<std::uint32_t> target_tile_;  // Once the slot has been asked for. 0 for none.
  Instant next_try_;
  std::string last_cause_;
};

}  // namespace tilebout::client
