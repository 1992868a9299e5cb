#include "engine/modes/wording.hpp"

namespace tilebout {

std::string ModeWording::while_locked(Score /*score*/) const { return "Your board is locked."; }

std::string ModeWording::won_by_target(const Win& win) const {
  return win.winner + " reached " + std::to_string(win.rules.target_tile.value_or(0));
}

std::string ModeWording::won_by_time(const Win& win) const {
  return win.winner + " had more points when time ran out";
}

}  // namespace tilebout
