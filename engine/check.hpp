#pragma once

#include <cstdio>
#include <cstdlib>

namespace tilebout::detail {

inline void check(bool holds, const char* condition, const char* file, int line) {
  if (holds) [[likely]] {
    return;
  }
  static_cast<void>(std::fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition));
  std::abort();
}

}  // namespace tilebout::detail

// Stops the program, in release builds too. For bugs only: no input may be able to reach it.
#define TILEBOUT_CHECK(condition) \
  ::tilebout::detail::check(static_cast<bool>(condition), #condition, __FILE__, __LINE__)
