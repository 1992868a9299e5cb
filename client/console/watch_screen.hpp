#pragma once

#include <future>
#include <optional>
#include <string>

#include "client/console/live_view.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::console {

// `tilebout watch`: the list of live matches, and the one that is picked. A match of a running
// series is followed by the rest of that series.
class WatchScreen final : public Screen {
 public:
  // With the id of a match or a series, it starts there.
  WatchScreen(const client::ClientOptions& options, const std::string& id);

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return live_.animating(now); }
  [[nodiscard]] int descriptor() const override { return live_.descriptor(); }

  [[nodiscard]] std::string summary() const;

 private:
  void take_refusal(const v1::Error& refusal, Instant now);
  void follow_the_series();
  void draw_series(Canvas& canvas, Instant now) const;
  void refresh_list(Instant now);
  void draw_list(Canvas& canvas) const;
  [[nodiscard]] bool showing_match() const;

  LiveView live_;
  std::string watched_;   // The match that was last asked for. Empty at the list.
  std::string followed_;  // The series, or what may be one.
  std::optional<v1::Series> series_;
  bool named_at_start_;
  bool stays_ = false;  // At a match that was named after its series had ended.
  std::optional<Instant> ask_again_at_;

  v1::LiveMatches list_;
  std::string list_status_ = "Asking the server...";
  int picked_ = 0;
  int pages_ = 1;
  Instant refresh_at_;
  std::future<v1::LiveMatches> fetching_;
};

}  // namespace tilebout::console
