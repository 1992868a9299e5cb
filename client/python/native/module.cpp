#include "client/python/native/parts.hpp"

// NOLINTNEXTLINE: the macro's own code, which Python's rules for a module dictate.
PYBIND11_MODULE(_engine, engine) {
  engine.attr("VERSION") = TILEBOUT_VERSION;
  tilebout::python::bind_boards(engine);
  tilebout::python::bind_positions(engine);
  tilebout::python::bind_replays(engine);
  tilebout::python::bind_batches(engine);
}
