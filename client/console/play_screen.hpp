#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "client/console/lobby_screen.hpp"
#include "client/console/tournament_screen.hpp"

namespace tilebout::console {

// `tilebout play`: the lobby, a tournament or a solo game, on one connection. A match takes the
// player to the screen that it belongs to, and the solo game waits.
class PlayScreen final : public Screen {
 public:
  // The screen leaves its top row free, and has no use for the key `o`.
  using MakeSolo = std::function<std::unique_ptr<Screen>(LiveView&)>;

  // `terms` are what the lobby's keys ask for. `first` is an EnterTournament, or what the lobby
  // begins with. Without one it begins at the solo game, and ends with it.
  PlayScreen(const client::ClientOptions& options, Terms terms,
             const std::optional<v1::ClientMessage>& first, MakeSolo make_solo);

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override;
  [[nodiscard]] int descriptor() const override { return live_.descriptor(); }
  [[nodiscard]] bool offers_review() const override;
  [[nodiscard]] std::unique_ptr<Screen> open_review() const override;

  [[nodiscard]] const LiveView& live() const { return live_; }

  // Once it has finished: gives up what the player will not come back to.
  void leave();

  // The last result, and what still stands at the server, to leave in the terminal.
  [[nodiscard]] std::string summary() const;

 private:
  enum class Place : std::uint8_t { lobby, tournament, solo };

  void go_to_the_match();
  void go_to_the_runs();
  void ring_for_new_challenges();
  void show_tournament(const std::string& id);
  void show_lobby();
  void show_solo();
  void put_solo_away();
  [[nodiscard]] Screen& shown();

  LiveView live_;
  LobbyScreen lobby_;
  std::optional<TournamentScreen> tournament_;
  MakeSolo make_solo_;
  std::unique_ptr<Screen> solo_;
  bool ends_with_solo_;
  Place place_ = Place::lobby;
  std::string rung_for_;               // A match's id.
  std::string called_to_runs_;         // A time attack's id.
  std::set<std::string> known_codes_;  // Of the challenges received.
};

}  // namespace tilebout::console
