#pragma once

#include <vector>

#include "client/console/match_view.hpp"
#include "client/console/replay_controls.hpp"
#include "client/console/review_panel.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::console {

// `tilebout replay`: a finished match, to step through, play and rewind.
class ReplayScreen final : public Screen {
 public:
  // Throws client::Failure if the replay does not verify.
  explicit ReplayScreen(v1::Replay replay, const ReplayOptions& options = {});

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override { return recent_.in_motion(now); }

 private:
  void step_forward(Instant now);
  void jump_to(std::int64_t seq);
  [[nodiscard]] bool at_end() const { return position_.seq == events_.size(); }

  v1::Replay replay_;
  ReplayOptions options_;
  ReviewPanel review_;
  std::vector<Event> events_;
  std::vector<Position> landmarks_;  // Every so many events, so that a jump replays only a few.
  Outcome outcome_;

  Position position_;
  ReplayControls::Time time_{};
  ReplayControls controls_;
  RecentEvents recent_;
};

}  // namespace tilebout::console
