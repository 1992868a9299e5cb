#pragma once

#include <string>
#include <string_view>

// What the shell that runs bot programs makes of a word.
namespace tilebout::client {

// In quotes, if the shell would not take it as one word without them.
[[nodiscard]] std::string shell_word(std::string_view text);

// Whether a command may begin with it. `word` has no slash.
[[nodiscard]] bool shell_knows(const std::string& word);

}  // namespace tilebout::client
