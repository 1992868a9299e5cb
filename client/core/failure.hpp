#pragma once

#include <stdexcept>

namespace tilebout::client {

// What was asked cannot be done. The text names the cause, for a person.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tilebout::client
