#pragma once

#include <stdexcept>

namespace tilebout::server {

// The server, or an operator's command, cannot begin. Caught in main, which prints the cause.
class StartupError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tilebout::server
