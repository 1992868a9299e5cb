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

  Program(std::string command, std::filesystem::path folder, const ProgramOptions& options)
      : command_(std::move(command)), folder_(std::move(folder)), options_(options) {}

  void get_ready() override;
  Result<Answer, Forfeit> answer(const Question& question) override;
  void hear(const Ending& ending) override;

 private:
  enum class Stage : std::uint8_t { started, playing, told_a_result };

  Result<Answer, Forfeit> ask(const Question& question);
  [[nodiscard]] Forfeit explain(Child::Trouble trouble) const;

  std::string command_;
  std::filesystem::path folder_;
  ProgramOptions options_;
  std::optional<Child> child_;
  Stage stage_ = Stage::started;
};

}  // namespace tilebout::client
