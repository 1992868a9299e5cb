#pragma once

#include <optional>
#include <string>

#include "client/console/live_view.hpp"
#include "client/console/lobby_crowd.hpp"
#include "client/console/lobby_input.hpp"
#include "client/console/lobby_view.hpp"
#include "client/console/lobby_wait.hpp"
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

  // In place of `update` and `draw`, while the player waits at another screen.
  void update_unseen(Instant now);
  [[nodiscard]] Line wait_line(Instant now) const;

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return live_.animating(now); }
  [[nodiscard]] bool offers_review() const override;
  [[nodiscard]] std::unique_ptr<Screen> open_review() const override;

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
  void press_at_challenge(Key pressed);
  void begin_typing(LobbyInput::Of what);
  void type(Key pressed);
  void seek(Instant now);
  void play_the_house(std::uint32_t level);
  void ask_for_a_rematch();
  void host(const std::string& opponent);
  void send_challenge();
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
  QueueWait wait_{live_};
  CrowdPoll crowd_{live_.server()};
  std::string opponent_;           // Whom the player last chose to challenge. Empty for a code.
  bool code_due_ = false;          // Once it is known whether an earlier run left one open.
  std::uint32_t house_level_ = 1;  // The last that was asked for.
  bool at_table_ = false;
  bool shows_last_result_ = true;  // In the lobby, of a match that was not seen to be played.
  std::string match_id_;           // The last in which the player had a seat, or that was fetched.
  Question question_ = Question::none;
  std::optional<v1::Activity> unanswered_cancel_;
  MatchControls controls_;
  bool shows_rules_ = false;
  std::optional<LobbyInput> input_;
};

}  // namespace tilebout::console
