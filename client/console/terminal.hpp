#pragma once

#include "client/console/screen.hpp"

namespace tilebout::console {

// Throws client::Failure unless standard input and output are a terminal.
void require_terminal();

// Nothing unless standard output is a terminal that knows its size.
[[nodiscard]] std::optional<int> columns_of_output();

// It makes the user's locale the program's, for letters.
[[nodiscard]] bool locale_has_unicode();

// Takes over the terminal until the screen has finished, and gives it back whatever happens: on
// an exception, a signal or a crash.
void run(Screen& screen);

}  // namespace tilebout::console
