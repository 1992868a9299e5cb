#pragma once

#include <gtest/gtest.h>

#include <csignal>

#include "tests/end_to_end/process.hpp"

namespace tilebout::testing {

// A command in a tmux of its own. Afterwards the window shows its status and the terminal's modes.
class Window {
 public:
  explicit Window(const Words& command, const Words& environment = {})
      : server_({"tmux", "-u", "-f", "/dev/null", "-S", scratch_ / "socket", "-D"}) {
    wait_until("tmux", [&] { return std::filesystem::exists(scratch_ / "socket"); });
    const std::string script =
        R"(trap : INT; before=$(stty -g); sh -c 'echo $$ >"$0"; exec "$@"' "$0" "$@"; status=$?; )"
        R"([ $before = $(stty -g) ] && modes=kept; echo "exit $status, modes $modes"; exec cat)";
    tmux(Words{"new", "-d", "-x", "80", "-y", "24", "sh", "-c", script, scratch_ / "id", "env",
               "-u", "NO_COLOR", "LC_ALL=C.UTF-8", "TERM=screen-256color"} +
         environment + command);
  }

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): a tmux that hangs should end the test.
  ~Window() { run({"tmux", "-S", scratch_ / "socket", "kill-server"}); }

  std::string tmux(const Words& words) {
    return must_run(Words{"tmux", "-u", "-S", scratch_ / "socket"} + words);
  }
  void press(const Words& keys) { tmux(Words{"send-keys"} + keys); }
  std::string text() { return tmux({"capture-pane", "-pJ"}); }
  void signal(int number) { ::kill(std::stoi(contents_of(scratch_ / "id")), number); }

  // Returns the text that follows.
  std::string await(const std::string& wanted) {
    std::string shown;
    try {
      wait_until(wanted, [&] { return (shown = text()).find(wanted) != std::string::npos; });
    } catch (const std::runtime_error& failure) {
      throw std::runtime_error{std::string{failure.what()} + " in\n" + shown};
    }
    return shown.substr(shown.find(wanted) + wanted.size());
  }

  void await_gone(const std::string& unwanted) {
    wait_until("the end of " + unwanted,
               [&] { return text().find(unwanted) == std::string::npos; });
  }

  // The code that the lobby shows, once all of it is drawn.
  std::string await_code() {
    await("Or they open");
    return await("--join ").substr(0, 6);
  }

  void press_until(const Words& keys, const std::string& wanted) {
    wait_until(wanted, [&] { return press(keys), text().find(wanted) != std::string::npos; });
  }

  void expect_given_back(int status) {
    await("exit " + std::to_string(status) + ", modes kept");
    EXPECT_EQ(tmux({"display", "-p", "#{alternate_on} #{cursor_flag}"}), "0 1\n");
  }

 private:
  Scratch scratch_;
  Process server_;
};

}  // namespace tilebout::testing
