#pragma once

#include "client/console/screen.hpp"

namespace tilebout::console {

// Throws client::Failure unless standard input and output are a terminal.
void require_terminal();

// Takes over the terminal until the screen has finished, and gives it back whatever happens: on
// an exception, a signal or a crash.
void run(Screen& screen);

}  // namespace tilebout::console
