#pragma once

#include <string>
#include <string_view>

#include "client/bot/question.hpp"

// The lines that a bot program reads and writes. docs/bots.md explains each key.
namespace tilebout::client {

inline constexpr std::size_t longest_note = 120;  // In characters.

// The part of a question's luck that a program sees, and a luck that has that part.
[[nodiscard]] constexpr std::uint32_t shown_luck(std::uint64_t luck) {
  return static_cast<std::uint32_t>(luck >> 33);
}
[[nodiscard]] constexpr std::uint64_t luck_shown_as(std::uint32_t shown) {
  return std::uint64_t{shown} << 33;
}

// Each with its line end.
[[nodiscard]] std::string line_for(const Question& question, bool takes_notes = false);
[[nodiscard]] std::string line_for(const Ending& ending);

// The answer's time is left at zero.
Result<Answer, Forfeit> answer_in(std::string_view line, const Question& question,
                                  bool takes_notes);

// What a program wrote, shortened and in quotes.
[[nodiscard]] std::string quoted_output(std::string_view output);

}  // namespace tilebout::client
