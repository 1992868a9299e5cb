#pragma once

#include "tests/simulation/stage.hpp"

namespace tilebout::testing {

// Spoils a live match's opening or log, or a row of the journal, and notes whose it was.
void damage_a_row(WatchedStore& store, Timeline& dice);

// From now on the result of some live match cannot be stored.
void refuse_a_result(WatchedStore& store, Timeline& dice);

}  // namespace tilebout::testing
