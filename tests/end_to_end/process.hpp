#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/places.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {

using Words = std::vector<std::string>;

// Long, since it is only ever reached by a test that fails.
inline constexpr std::chrono::seconds patience{40};

// Throws, naming `what`, if the condition does not come true.
void wait_until(const std::string& what, const std::function<bool()>& condition,
                std::chrono::seconds limit = patience);

// One of ours. TILEBOUT_BIN names another build's folder, such as one with a sanitizer.
[[nodiscard]] std::string program(const std::string& name);

[[nodiscard]] Words operator+(Words words, const Words& more);

// A child that does not outlive this object, nor the test program. A sanitizer's report in its
// output fails the test.
class Process {
 public:
  explicit Process(const Words& command, const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Its exit status, or 128 and the signal's number.
  int wait();
  [[nodiscard]] bool running();
  void signal(int number) const;

  // Returns once all its threads have stopped.
  void freeze() const;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string out() const { return contents_of(scratch_ / "out"); }
  [[nodiscard]] std::string err() const { return contents_of(scratch_ / "err"); }

  // Waits for `lead` on either stream, and gives the rest of its line.
  std::string line_after(const std::string& lead);

 private:
  Scratch scratch_;
  pid_t id_;
  std::optional<int> status_;
};

struct Ran {
  int status;
  std::string out;
  std::string err;
};

Ran run(const Words& command, const std::string& input = "");

// Throws, with the command's output, unless it succeeds.
std::string must_run(const Words& command, const std::string& input = "");

}  // namespace tilebout::testing
