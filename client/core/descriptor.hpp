#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "client/core/failure.hpp"

namespace tilebout::client {

// A file descriptor that is closed with this object. Not public.
class Descriptor {
 public:
  // Throws Failure, with `errno` as the cause, if the number is -1.
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw Failure{std::generic_category().message(errno)};
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

}  // namespace tilebout::client
