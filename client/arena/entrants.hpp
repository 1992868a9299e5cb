#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/bot/bot.hpp"

// Who plays in the arena. All of these throw client::Failure.
namespace tilebout::arena {

struct Entrant {
  std::string name;  // As it was given, in UTF-8.
  client::Recipe recipe;
  MatchTime pace{};  // Its time for each move. With 0 it moves as soon as the rules allow.

  [[nodiscard]] bool is_program() const { return !recipe.command.empty(); }
};

// From a strategy's name or level, "master:EFFORT", a test opponent's name, "weights:FILE", or a
// command with a space or a slash in it. Files and commands are found from `folder`.
[[nodiscard]] Entrant entrant_from(std::string_view text, const std::filesystem::path& folder = {});

// Whether the text is a strategy's name or level, or a test opponent's name.
[[nodiscard]] bool is_built_in(std::string_view text);

// Numbers the names that come more than once.
void tell_apart(std::vector<Entrant>& entrants);

}  // namespace tilebout::arena
