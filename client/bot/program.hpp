#pragma once

#include "client/bot/bot.hpp"
#include "client/bot/child.hpp"

namespace tilebout::client {

// A bot in any language: one line of JSON to it for each decision, and one direction back. After a
// forfeit it is ended, and started afresh when it is next needed. An Interruption must exist, so
// that its closing a pipe is no signal to us.
class Program final : public Bot {
 public:
  static constexpr std::size_t max_answer_bytes = 1'024;

  Program(std::string command, std::filesystem::path folder, const TimeLimits& limits)
      : command_(std::move(command)), folder_(std::move(folder)), limits_(limits) {}

  void get_ready() override;
  Result<Answer, Forfeit> answer(const Question& question) override;

 private:
  Result<std::optional<Direction>, Forfeit> ask(const Question& question);
  [[nodiscard]] Forfeit explain(Child::Trouble trouble) const;

  std::string command_;
  std::filesystem::path folder_;
  TimeLimits limits_;
  std::optional<Child> child_;
  bool has_answered_ = false;
};

// With its line end. docs/bots.md explains each key.
[[nodiscard]] std::string line_for(const Question& question);

}  // namespace tilebout::client
