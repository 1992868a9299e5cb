#pragma once

#include <optional>
#include <string>

#include "client/console/lobby_screen.hpp"
#include "client/console/tournament_screen.hpp"

namespace tilebout::console {

// `tilebout play`: the lobby or a tournament, on one connection. A match takes the player to the
// screen that it belongs to.
class PlayScreen final : public Screen {
 public:
  // `terms` are what the lobby's keys ask for. `first` is an EnterTournament, or what the lobby
  // begins with.
  PlayScreen(const client::ClientOptions& options, Terms terms, const v1::ClientMessage& first);

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return live_.animating(now); }
  [[nodiscard]] int descriptor() const override { return live_.descriptor(); }

  // Once it has finished: gives up what the player will not come back to.
  void leave();

  // The last result, and what still stands at the server, to leave in the terminal.
  [[nodiscard]] std::string summary() const;

 private:
  void go_to_the_match();
  void show_tournament(const std::string& id);
  void show_lobby();
  [[nodiscard]] Screen& shown();

  LiveView live_;
  LobbyScreen lobby_;
  std::optional<TournamentScreen> tournament_;
  bool at_tournament_ = false;
  std::string rung_for_;  // A match's id.
};

}  // namespace tilebout::console
