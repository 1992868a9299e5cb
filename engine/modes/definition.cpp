// The table of modes. It does not compile unless it, `Mode` and `all_modes` list the same ones.

#include "engine/modes/definition.hpp"

#include <array>
#include <optional>
#include <vector>

namespace tilebout {

extern const ModeDefinition race_mode;
extern const ModeDefinition battle_mode;
extern const ModeDefinition duel_mode;

namespace {

// A missing case is an error in every build, not only in those with -Werror.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
constexpr std::optional<const ModeDefinition*> find_definition(Mode mode) {
  switch (mode) {
    case Mode::race: return &race_mode;
    case Mode::battle: return &battle_mode;
    case Mode::duel: return &duel_mode;
  }
  return std::nullopt;
}
#pragma GCC diagnostic pop

constexpr bool all_modes_is_complete() {
  for (std::size_t i = 0; i < all_modes.size(); ++i) {
    if (all_modes[i] != static_cast<Mode>(i)) return false;
  }
  return !find_definition(static_cast<Mode>(all_modes.size()));
}

static_assert(all_modes_is_complete(), "all_modes must list every Mode, in the enum's order");

// Every move looks its mode up several times, so the switch runs at compile time.
constexpr auto definitions = [] {
  std::array<const ModeDefinition*, all_modes.size()> table{};
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = find_definition(all_modes[i]).value();
  return table;
}();

}  // namespace

const ModeDefinition& definition_of(Mode mode, std::uint32_t version) {
  const ModeDefinition* found = definitions.at(static_cast<std::size_t>(mode));
  while (found->next_version != nullptr &&
         found->next_version->traits.standard.version <= version) {
    found = found->next_version;
  }
  return *found;
}

const ModeTraits& traits_of(Mode mode) { return definition_of(mode).traits; }

const ModeTraits& traits_of(Mode mode, std::uint32_t version) {
  return definition_of(mode, version).traits;
}

std::optional<Mode> mode_named(std::string_view name) {
  for (const Mode mode : all_modes) {
    if (traits_of(mode).name == name) return mode;
  }
  return std::nullopt;
}

std::string mode_names(std::string_view conjunction, bool (*filter)(const ModeTraits&)) {
  std::vector<std::string_view> names;
  for (const Mode mode : all_modes) {
    if (filter == nullptr || filter(traits_of(mode))) names.push_back(traits_of(mode).name);
  }
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0 && i + 1 < names.size()) text += ", ";
    if (i > 0 && i + 1 == names.size()) text.append(" ").append(conjunction).append(" ");
    text += names[i];
  }
  return text;
}

}  // namespace tilebout
