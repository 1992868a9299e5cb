#pragma once

#include <optional>
#include <string>

#include "client/console/live_view.hpp"
#include "client/console/lobby_view.hpp"
#include "client/console/match_controls.hpp"
#include "client/core/own_series.hpp"

namespace tilebout::console {

// The lobby of `tilebout play`, and the matches that come of it. What the player waits for is the
// server's Status, with the requests that are still unanswered applied to it.
class LobbyScreen final : public Screen {
 public:
  // `terms` are what the lobby's keys ask for. The owner of `live` updates it.
  LobbyScreen(LiveView& live, Terms terms);

  // It is asked for at once, but a Join is shown for the player to accept.
  void begin_with(const v1::ClientMessage& first);

  // After another screen has shown the last match.
  void come_back();

  // Whether the player can go to another screen.
  [[nodiscard]] bool is_idle() const;

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return live_.animating(now); }

  // Once it has finished: gives up what the player will not come back to.
  void leave();

  // The last result, and what still stands at the server, to leave in the terminal.
  [[nodiscard]] std::string summary() const;

 private:
  using Question = LobbyQuestion;

  [[nodiscard]] const v1::Status& status() const { return live_.me().expected_status(); }
  void follow_the_match();
  void ask_what_is_due();

  void answer(Question question, Key pressed);
  void press_outside_a_match(Key pressed, Instant now);
  void press_at_invitation(Key pressed);
  void press_in_lobby(Key pressed, Instant now);
  void type_code(Key pressed);
  void seek(std::uint32_t house_level, Instant now);
  void host();
  void ask(const v1::ClientMessage& request);
  void cancel(v1::Activity activity);

  [[nodiscard]] std::optional<Rules> rules_at_hand() const;
  void draw_table(Canvas& canvas, Instant now) const;
  [[nodiscard]] LobbyPicture lobby_picture(Instant now) const;
  [[nodiscard]] Line prompt() const;
  [[nodiscard]] Line unsent() const;

  LiveView& live_;
  client::OwnSeries series_;
  Terms terms_;
  Instant sought_at_ = std::chrono::steady_clock::now();
  bool code_due_ = false;  // Once it is known whether an earlier run left one open.
  bool at_table_ = false;
  bool shows_last_result_ = true;  // In the lobby, of a match that was not seen to be played.
  std::string match_id_;           // The last in which the player had a seat, or that was fetched.
  Question question_ = Question::none;
  std::optional<v1::Activity> unanswered_cancel_;
  MatchControls controls_;
  bool shows_rules_ = false;
  std::optional<std::string> typed_code_;
};

}  // namespace tilebout::console
