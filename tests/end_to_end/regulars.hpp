#pragma once

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "client/core/client.hpp"
#include "client/core/participant.hpp"
#include "tests/end_to_end/process.hpp"

namespace tilebout::testing {

// Named players on the real client library, who play one rated match after another, and keep all
// that they saw.
class Regulars {
 public:
  using Clock = std::chrono::steady_clock;

  Regulars(client::Address server, int count, std::chrono::milliseconds pause);

  // Adds that many, who play only in that tournament. It must be a rated one of races. They
  // resign early, so that many of its rounds begin and end during a fault.
  void send_to_tournament(const std::string& id, int count);

  // Each throws if that takes too long.
  void play_until(const std::string& what, const std::function<bool()>& condition);
  void play_until_all_have_moved();
  void play_until_each_entrant_has_two_results();
  void go_home();

  // Since the last call: the longest that any match stood still.
  Clock::duration take_longest_standstill();

  struct Tally {
    std::size_t matches = 0;
    std::size_t events_seen = 0;
    MatchTime longest_charge{};  // Of match time, between two moves.
  };

  // Fails the test unless all that anyone saw is in a replay that verifies, no match that had begun
  // was ended for want of moves, and every player's ratings chain.
  [[nodiscard]] Tally audit() const;

  // Fails the test unless it is finished with no forfeit, each match that an entrant saw is in one
  // pairing, and each pairing has the result of its match. Returns the number of pairings played.
  [[nodiscard]] int audit_tournament(const std::string& id) const;

 private:
  struct Regular {
    Regular(const client::ClientOptions& options, Mode plays);

    std::string name;
    Mode mode;
    std::string tournament;
    client::Client client;
    client::Participant me;
    std::vector<client::Mirror> finished;
    Clock::time_point next_move;
    int moves = 0;
    std::optional<Clock::time_point> last_event;  // In the match at hand.
  };

  void hear(Regular& regular, const client::Notice& notice);
  void act(Regular& regular);
  void check_ratings(const Regular& regular) const;

  Scratch tokens_;
  client::Address server_;
  std::chrono::milliseconds pause_;
  std::list<Regular> regulars_;
  Clock::duration longest_standstill_{};
  std::size_t choices_ = 0;
  bool going_home_ = false;
};

}  // namespace tilebout::testing
