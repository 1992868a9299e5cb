#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/modes/referee.hpp"
#include "engine/modes/wording.hpp"
#include "engine/rules.hpp"

namespace tilebout {

// All that is particular to one mode. Each mode's file defines one, and definition.cpp lists them.
// Not public.
struct ModeDefinition {
  ModeTraits traits;

  // The release that first had the mode, as the nodes of a cluster number releases: 1 is version
  // 0.1.0, and 2 is 0.2.0. A cluster refuses the mode while any of its nodes is older.
  std::uint32_t first_release;

  const Referee& referee;
  const ModeWording& wording;
};

[[nodiscard]] const ModeDefinition& definition_of(Mode mode);

// With "and" as the conjunction, "race, battle and duel". A filter leaves out the modes for which
// it is false.
[[nodiscard]] std::string mode_names(std::string_view conjunction,
                                     bool (*filter)(const ModeTraits&) = nullptr);

}  // namespace tilebout
