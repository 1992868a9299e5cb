#pragma once

#include <optional>
#include <string_view>

// The room that text takes in a terminal, where a Chinese letter has two columns and an accent
// none.
namespace tilebout::client {

// Nothing for a character that the system does not know how to show.
[[nodiscard]] std::optional<int> columns_of(char32_t letter);

// Such a character counts as one.
[[nodiscard]] int columns_of(std::string_view text);

}  // namespace tilebout::client
