#pragma once

#include <optional>
#include <string>

#include "client/console/live_view.hpp"

namespace tilebout::console {

// `tilebout play`: the lobby, the match and its result.
class PlayScreen final : public Screen {
 public:
  // `rules` are what the lobby's keys ask for; `first` is what is asked for at once.
  PlayScreen(const client::ClientOptions& options, v1::Rules rules, const v1::ClientMessage& first);

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return live_.animating(now); }
  [[nodiscard]] int descriptor() const override { return live_.descriptor(); }

  [[nodiscard]] const std::string& summary() const { return live_.summary(); }

 private:
  void press_in_match(Key pressed);
  void press_after_match(Key pressed, Instant now);
  void press_in_lobby(Key pressed, Instant now);
  void type_code(Key pressed, Instant now);
  void ask(const v1::ClientMessage& request, Instant now);

  void draw_table(Canvas& canvas, Instant now) const;
  void draw_lobby(Canvas& canvas, Instant now) const;
  [[nodiscard]] std::vector<Line> lobby_news(Instant now) const;

  LiveView live_;
  v1::Rules rules_;
  Instant asked_at_;
  bool at_table_ = false;
  bool confirming_resignation_ = false;
  std::optional<Direction> last_direction_;
  std::optional<std::string> typed_code_;
};

}  // namespace tilebout::console
