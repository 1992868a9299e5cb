#pragma once

#include <string>

#include "client/console/solo_view.hpp"
#include "engine/recording.hpp"

namespace tilebout::console {

// A finished run that is raced. It moves in its own time, which begins with the player's first
// move.
class Ghost {
 public:
  Ghost(std::string name, Recording recording);

  // `time` is that of the player's run, or nothing before its first move.
  void follow(std::optional<RunTime> time, Instant now);

  [[nodiscard]] SoloBoard picture() const;
  [[nodiscard]] std::string title() const;

  // How a run with that score stands against the recording's last.
  [[nodiscard]] Line verdict_on(Score score, bool has_ended) const;

 private:
  std::string name_;
  Playback playback_;
  std::optional<BoardMotion> motion_;
};

}  // namespace tilebout::console
