#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "client/core/descriptor.hpp"

namespace tilebout::client {

// A shell command, with pipes for its standard input and output; its standard error is ours. It
// and all that it starts end with this object, or with this process if that is killed.
class Child {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  enum class Trouble : std::uint8_t { closed, late };

  // Throws Failure.
  Child(const std::string& command, const std::filesystem::path& folder);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Both give up early on Ctrl-C. `read` appends some bytes, at most 4 KiB.
  [[nodiscard]] std::optional<Trouble> write(std::string_view bytes, Deadline deadline);
  [[nodiscard]] std::optional<Trouble> read(std::string& bytes, Deadline deadline);

  // As in "exited with status 1", if it has ended or does so in a moment.
  [[nodiscard]] std::optional<std::string> ending() const;

 private:
  std::optional<Descriptor> input_;
  std::optional<Descriptor> output_;
  std::optional<Descriptor> lifeline_;
  pid_t id_ = 0;
};

}  // namespace tilebout::client
