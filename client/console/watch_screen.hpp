#pragma once

#include <future>
#include <string>

#include "client/console/live_view.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::console {

// `tilebout watch`: the list of live matches, and the one that is picked.
class WatchScreen final : public Screen {
 public:
  // With a match id, it starts at that match.
  WatchScreen(const client::ClientOptions& options, const std::string& match_id);

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return live_.animating(now); }
  [[nodiscard]] int descriptor() const override { return live_.descriptor(); }

  [[nodiscard]] const std::string& summary() const { return live_.summary(); }

 private:
  void refresh_list(Instant now);
  void draw_list(Canvas& canvas) const;
  [[nodiscard]] bool showing_match() const;

  LiveView live_;
  std::string watched_;  // Empty at the list.
  bool named_at_start_;

  v1::LiveMatches list_;
  std::string list_status_ = "Asking the server...";
  int picked_ = 0;
  int pages_ = 1;
  Instant refresh_at_;
  std::future<v1::LiveMatches> fetching_;
};

}  // namespace tilebout::console
