#include "tests/end_to_end/process.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace tilebout::testing {
namespace {

// The slowest is the build of an outside project.
constexpr std::chrono::seconds longest_run{170};

}  // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition,
                std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error{"never saw " + what};
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
}

std::string program(const std::string& name) {
  const char* other = ::secure_getenv("TILEBOUT_BIN");
  return std::filesystem::absolute(other != nullptr ? other : in_build("bin")) / name;
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Process::Process(const Words& command, const std::string& input) {
  const std::array paths{scratch_.write("in", input), scratch_.write("out", ""),
                         scratch_.write("err", "")};
  Words words = command;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  id_ = ::fork();
  TILEBOUT_CHECK(id_ >= 0);
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream < 3; ++stream) {
    ::dup2(::open(paths.at(stream).c_str(), stream == 0 ? O_RDONLY : O_WRONLY | O_APPEND), stream);
  }
  ::close_range(3, ~0U, 0);
  ::execvp(arguments[0], arguments.data());
  ::_exit(127);
}

Process::~Process() {
  if (running()) {
    signal(SIGKILL);
    ::waitpid(id_, nullptr, 0);
  }
  const std::string errors = err();
  for (const char* sign : {"Sanitizer", "runtime error", "check failed"}) {
    EXPECT_EQ(errors.find(sign), std::string::npos) << errors;
  }
}

int Process::wait() {
  wait_until(
      "the end of a process", [this] { return !running(); }, longest_run);
  return status_.value();
}

bool Process::running() {
  int status = 0;
  if (!status_ && ::waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

void Process::signal(int number) const {
  if (!status_) ::kill(id_, number);
}

void Process::freeze() const {
  signal(SIGSTOP);
  siginfo_t how{};
  ::waitid(P_PID, id_, &how, WSTOPPED | WEXITED | WNOWAIT);
}

std::string Process::line_after(const std::string& lead) {
  std::string rest;
  wait_until(lead, [&] {
    const bool alive = running();
    const std::string text = out() + err();
    const std::size_t start = text.find(lead);
    const std::size_t end = text.find('\n', start);
    if (end == std::string::npos && !alive) throw std::runtime_error{"no " + lead + " in " + text};
    if (end != std::string::npos) rest = text.substr(start, end - start).substr(lead.size());
    return end != std::string::npos;
  });
  return rest;
}

Ran run(const Words& command, const std::string& input) {
  Process process{command, input};
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

std::string must_run(const Words& command, const std::string& input) {
  const Ran ran = run(command, input);
  if (ran.status != 0) throw std::runtime_error{command[0] + " failed: " + ran.out + ran.err};
  return ran.out;
}

}  // namespace tilebout::testing
