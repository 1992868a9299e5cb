#pragma once

#include "client/python/native/casters.hpp"

// Each adds its part to `tilebout._engine`, which only the package's own Python code calls.
namespace tilebout::python {

void bind_boards(py::module_& engine);
void bind_positions(py::module_& engine);
void bind_replays(py::module_& engine);
void bind_batches(py::module_& engine);

}  // namespace tilebout::python
