#pragma once

#include <string>

#include "client/console/replay_controls.hpp"
#include "client/console/review_panel.hpp"
#include "client/console/solo_view.hpp"
#include "engine/recording.hpp"

namespace tilebout::console {

// `tilebout replay` of a run or of one of 2048verse's files.
class RecordingScreen final : public Screen {
 public:
  // `fairness` says what could be checked, and is shown at the end.
  RecordingScreen(Recording recording, std::string title, std::string fairness,
                  const ReplayOptions& options = {});

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override;

 private:
  void step_forward(Instant now);
  [[nodiscard]] RunTime wait_for_next_move() const;

  ReplayOptions options_;
  ReviewPanel review_;
  Playback playback_;
  std::string title_;
  std::string fairness_;
  ReplayControls controls_;
  ReplayControls::Time waited_{};  // Since the last move.
  std::optional<BoardMotion> motion_;
};

}  // namespace tilebout::console
