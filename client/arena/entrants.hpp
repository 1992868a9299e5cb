#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/bot/bot.hpp"

// Who plays in the arena. All of these throw client::Failure.
namespace tilebout::arena {

inline constexpr std::size_t max_entrants = 500;

struct Entrant {
  std::string name;  // As it was given, in UTF-8.
  client::Recipe recipe;
  MatchTime pace{};  // Its time for each move. With 0 it moves as soon as the rules allow.
};

// From a strategy's name or level, "master:EFFORT", a test opponent's name, "weights:FILE", or a
// command with a space or a slash in it. Files and commands are found from `folder`.
[[nodiscard]] Entrant entrant_from(std::string_view text, const std::filesystem::path& folder = {});

// A line for each: a name, a comma, and what `entrant_from` takes. It may come from a spreadsheet.
[[nodiscard]] std::vector<Entrant> read_roster(const std::filesystem::path& path);

// Numbers the names that come more than once.
void tell_apart(std::vector<Entrant>& entrants);

}  // namespace tilebout::arena
