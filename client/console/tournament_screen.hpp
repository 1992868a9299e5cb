#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/console/live_view.hpp"
#include "client/console/match_controls.hpp"
#include "client/console/run_screen.hpp"
#include "client/console/tournament_view.hpp"
#include "client/core/own_entry.hpp"

namespace tilebout::console {

// One tournament in `tilebout play`: what comes next, the standings, the player's own matches and
// those that they watch meanwhile, or their runs in a time attack.
class TournamentScreen final : public Screen {
 public:
  // The owner of `live` updates it. A connection has one slot for runs, so `before_runs` must
  // destroy any other RunScreen.
  TournamentScreen(LiveView& live, const std::string& id, std::function<void()> before_runs);

  // If that is refused to a player who has no entry yet, `update` throws client::Failure.
  void enter();

  [[nodiscard]] const std::string& id() const { return entry_.id(); }

  // Whether the player can go to another screen.
  [[nodiscard]] bool is_idle() const;

  // Frees the connection's slot until the next `update`. An open run waits.
  void put_runs_away() { runs_.reset(); }

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override;

  // Once it has finished: gives up what the player will not come back to.
  void leave();

  // The last result and the player's standing, to leave in the terminal.
  [[nodiscard]] std::string summary() const;

 private:
  enum class Question : std::uint8_t { none, resign, withdraw, quit };

  // An opponent whose match has not opened yet, and the player's wins before that pairing.
  struct Absentee {
    std::string name;
    std::uint32_t wins = 0;
  };

  void follow(Instant now);
  void follow_the_match(Instant now);
  void follow_the_runs(Instant now);
  void note_forfeit();

  void answer(Question question, Key pressed);
  void press_while_waiting(Key pressed);
  void leave_the_table();

  [[nodiscard]] const v1::Tournament& tournament() const;
  [[nodiscard]] const v1::Entry& entry() const;
  [[nodiscard]] bool at_table() const;
  [[nodiscard]] bool is_guest() const;
  [[nodiscard]] bool can_play_runs() const;
  [[nodiscard]] bool can_withdraw() const;
  [[nodiscard]] bool can_return() const;
  [[nodiscard]] std::optional<v1::Standing> own_standing() const;
  [[nodiscard]] std::optional<Rules> rules() const;

  [[nodiscard]] Line next(Instant now) const;
  [[nodiscard]] Line prompt() const;
  [[nodiscard]] Line series_score() const;
  void draw_table(Canvas& canvas, Instant now) const;
  void draw_runs(Canvas& canvas, Instant now) const;
  void draw_waiting(Canvas& canvas, Instant now) const;

  LiveView& live_;
  client::OwnEntry entry_;
  std::function<void()> before_runs_;
  std::optional<RunScreen> runs_;
  bool prefers_standings_ = false;  // To the runs.
  bool entering_ = false;
  std::optional<Instant> follow_at_ = Instant{};
  std::string own_match_;
  std::string own_series_;
  std::string shown_match_;  // The player's own, or one that they watch.
  std::optional<Instant> shown_until_;
  std::optional<Absentee> absentee_;
  std::string last_result_;
  Question question_ = Question::none;
  MatchControls controls_;
  bool shows_rules_ = false;
};

}  // namespace tilebout::console
