#include "client/bot/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <thread>

#include "client/core/interruption.hpp"

namespace tilebout::client {
namespace {

using namespace std::chrono_literals;

constexpr int lifeline = 3;
constexpr std::chrono::milliseconds time_to_end{200};

// The command runs in a process group of its own. Beside it a watcher waits for the lifeline to
// close, as it does however we end, and then kills that group.
constexpr const char* launcher =
    R"((read -r _ <&3; kill -s KILL 0) </dev/null >/dev/null 2>&1 & exec /bin/sh -c "$0" 3<&-)";

// Returns the child's end.
int open_pipe(std::optional<Descriptor>& ours, bool we_write) {
  std::array ends{-1, -1};
  const int status = ::pipe2(ends.data(), O_CLOEXEC);
  ours.emplace(status == 0 ? ends[we_write ? 1 : 0] : -1);
  ::fcntl(ours->number(), F_SETFL, O_NONBLOCK);
  return ends[we_write ? 0 : 1];
}

bool becomes_ready(const Descriptor& pipe, short event, Child::Deadline deadline) {
  for (;;) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd ready{pipe.number(), event};
    if (::poll(&ready, 1, static_cast<int>(std::clamp(left, 0ms, 100ms).count())) > 0) return true;
    if (left <= 0ms || Interruption::came()) return false;
  }
}

}  // namespace

Child::Child(const std::string& command, const std::filesystem::path& folder) {
  const Descriptor input{open_pipe(input_, true)};
  const Descriptor output{open_pipe(output_, false)};
  const Descriptor watched{open_pipe(lifeline_, true)};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, watched.number(), lifeline);
  posix_spawn_file_actions_addclosefrom_np(&actions, lifeline + 1);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::array<std::string, 4> words{"/bin/sh", "-c", launcher, command};
  const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(),
                                       words[3].data()};
  const int error =
      ::posix_spawn(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw Failure{
        fmt::format("cannot run {}: {}", command, std::generic_category().message(error))};
  }
}

// The end of its input is a program's cue to save what it wants to. The child is not waited for
// before the kill, so its id cannot have gone to another.
Child::~Child() {
  input_.reset();
  static_cast<void>(ending());
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

std::optional<Child::Trouble> Child::write(std::string_view bytes, Deadline deadline) {
  while (!bytes.empty()) {
    const auto sent = ::write(input_->number(), bytes.data(), bytes.size());
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EAGAIN) {
      return Trouble::closed;
    } else if (!becomes_ready(*input_, POLLOUT, deadline)) {
      return Trouble::late;
    }
  }
  return std::nullopt;
}

std::optional<Child::Trouble> Child::read(std::string& bytes, Deadline deadline) {
  if (!becomes_ready(*output_, POLLIN, deadline)) return Trouble::late;
  std::array<char, 4'096> some;
  const auto size = ::read(output_->number(), some.data(), some.size());
  if (size <= 0) return Trouble::closed;
  bytes.append(some.data(), size);
  return std::nullopt;
}

std::optional<std::string> Child::ending() const {
  for (auto waited = 0ms; waited < time_to_end; waited += 2ms) {
    siginfo_t how{};
    ::waitid(P_PID, id_, &how, WEXITED | WNOHANG | WNOWAIT);
    if (how.si_pid == id_) {
      return how.si_code == CLD_EXITED ? fmt::format("exited with status {}", how.si_status)
                                       : fmt::format("was ended by signal {}", how.si_status);
    }
    std::this_thread::sleep_for(2ms);
  }
  return std::nullopt;
}

}  // namespace tilebout::client
