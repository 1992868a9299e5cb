#pragma once

#include <map>

#include "engine/rules.hpp"

namespace tilebout::server {

// How many are in a mode's matches, and in its queue for the standard rules.
struct Headcount {
  int playing = 0;
  int waiting = 0;
  int bots_playing = 0;
  int bots_waiting = 0;

  friend bool operator==(const Headcount&, const Headcount&) = default;
};

// A mode that is absent has nobody.
using Crowd = std::map<Mode, Headcount>;

}  // namespace tilebout::server
