#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/modes/referee.hpp"
#include "engine/modes/wording.hpp"
#include "engine/rules.hpp"

namespace tilebout {

// All that is particular to one version of one mode. Each mode's file defines one for each of its
// versions, and definition.cpp lists the first. Not public.
struct ModeDefinition {
  ModeTraits traits;

  // The release that first had this version, as the nodes of a cluster number releases: 1 is
  // version 0.1.0, and 2 is 0.2.0. A cluster does not play it while any of its nodes is older.
  std::uint32_t first_release;

  const Referee& referee;
  const ModeWording& wording;
  const ModeDefinition* next_version = nullptr;
};

// The mode's newest version that is not above `version`.
[[nodiscard]] const ModeDefinition& definition_of(Mode mode, std::uint32_t version = rules_version);

[[nodiscard]] inline const ModeDefinition& definition_of(const Rules& rules) {
  return definition_of(rules.mode, rules.version);
}

// With "and" as the conjunction, "race, battle and duel". A filter leaves out the modes for which
// it is false.
[[nodiscard]] std::string mode_names(std::string_view conjunction,
                                     bool (*filter)(const ModeTraits&) = nullptr);

}  // namespace tilebout
