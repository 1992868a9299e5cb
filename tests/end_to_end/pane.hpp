#pragma once

#include "tests/end_to_end/process.hpp"

namespace tilebout::testing {

// A program on a terminal of 80 by 24, which keeps what it shows after the program has ended.
class Pane {
 public:
  explicit Pane(const Words& command)
      : server_({"tmux", "-u", "-f", "/dev/null", "-S", scratch_ / "socket", "-D"}) {
    wait_until("tmux", [&] { return std::filesystem::exists(scratch_ / "socket"); });
    tmux(Words{"new", "-d", "-x", "80", "-y", "24", "sh", "-c", R"("$@"; exec cat)", "sh", "env",
               "LC_ALL=C.UTF-8", "TERM=screen-256color"} +
         command);
  }

  void press(const std::string& key) { tmux({"send-keys", key}); }

  // Returns all that is shown.
  std::string await(const std::string& text) {
    std::string shown;
    try {
      wait_until(text, [&] {
        shown = tmux({"capture-pane", "-pJ"});
        return shown.find(text) != std::string::npos;
      });
    } catch (const std::runtime_error& failure) {
      throw std::runtime_error{failure.what() + ("\n" + shown)};
    }
    return shown;
  }

 private:
  std::string tmux(const Words& words) {
    return must_run(Words{"tmux", "-u", "-S", scratch_ / "socket"} + words);
  }

  Scratch scratch_;
  Process server_;  // Its end hangs up on the program.
};

}  // namespace tilebout::testing
