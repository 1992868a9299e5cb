#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "server/core/base/deadlines.hpp"
#include "server/core/organisers/tournament/live_pairing.hpp"

namespace tilebout::server::tournament {

// A tournament's pairings whose verdict is not stored yet, and each entrant's newest.
class Pairings {
 public:
  using Events = std::unordered_map<std::string, StoredEvent>;

  explicit Pairings(TournamentContext& context) : context_(context) {}

  // Takes up the stored pairings, and takes their events out of `open_events`.
  void restore(Events& open_events);

  void add(PairingRow row);

  // The entrant's pairing is stepped with the next `step`. So is one whose rows, or whose entrants'
  // or tournament's, have changed and are stored.
  void wake_for(Number entrant);
  void wake_all();

  // Steps those that are due, and returns when the next is.
  [[nodiscard]] std::optional<Instant> step();

  // Those that have been decided since the last call.
  [[nodiscard]] std::vector<Number> take_decided() { return std::exchange(decided_, {}); }

  void on_stored(const TournamentChange& change);

  // In the draft.
  [[nodiscard]] bool is_paired(Number entrant) const { return undecided_.contains(entrant); }
  [[nodiscard]] std::size_t unfinished() const { return undecided_.size() / 2; }

  // The entrant's newest stored pairing. Each is null if there is none, and the first two once its
  // verdict is stored.
  [[nodiscard]] LivePairing* of(Number entrant);
  [[nodiscard]] const LivePairing* of(Number entrant) const;
  [[nodiscard]] const PairingRow* newest_of(Number entrant) const;

  // Puts the entrant's series in the status: the one at hand, or the last until it is forgotten.
  void describe_series(Number entrant, v1::Status& status) const;
  void forget_series(Number entrant) { ended_series_.erase(entrant); }

  void describe_wait(v1::Pairing& shown) const;

  [[nodiscard]] bool empty() const { return live_.empty(); }

 private:
  void take_up(Number number, StoredEvent&& event, Duration pause);
  void note_decided(Number number);

  TournamentContext& context_;
  std::map<Number, LivePairing> live_;
  std::unordered_map<Number, Number> undecided_;  // By entrant.
  std::unordered_map<Number, Number> newest_;     // By entrant.
  std::unordered_map<Number, std::pair<v1::Series, Seat>> ended_series_;
  std::vector<Number> decided_;
  Deadlines<Number> steps_;
  std::tuple<v1::TournamentState, bool /*closed*/, bool /*held*/> last_orders_;
};

}  // namespace tilebout::server::tournament
