#include "client/bot/program.hpp"

#include <fmt/format.h>

#include "client/bot/program_lines.hpp"
#include "proto/text.hpp"

namespace tilebout::client {

void Program::get_ready() {
  if (child_) return;
  child_.emplace(command_, folder_);
  stage_ = Stage::started;
}

// Starting up is not thinking, and nor is learning from a result.
Result<Answer, Forfeit> Program::answer(const Question& question) {
  get_ready();
  const auto began = std::chrono::steady_clock::now();
  Result<Answer, Forfeit> answer = ask(question);
  if (!answer) {
    child_.reset();
  } else if (std::exchange(stage_, Stage::playing) == Stage::playing) {
    answer->thought = std::chrono::steady_clock::now() - began;
  }
  return answer;
}

// If the program does not take the line, that shows at its next question.
void Program::hear(const Ending& ending) {
  if (!options_.feedback) return;
  get_ready();
  std::ignore =
      child_->write(line_for(ending), std::chrono::steady_clock::now() + options_.decision);
  if (stage_ == Stage::playing) stage_ = Stage::told_a_result;
}

Result<Answer, Forfeit> Program::ask(const Question& question) {
  const auto now = std::chrono::steady_clock::now();
  const auto deadline = now + (stage_ == Stage::playing ? options_.decision : options_.start_up);
  std::string output;
  const auto unasked = [&](std::string_view extra) {
    return Forfeit{(stage_ == Stage::told_a_result
                        ? "it answered a result, which needs no answer: "
                        : "it wrote more than one line for a decision: ") +
                   quoted_output(extra)};
  };
  if (stage_ != Stage::started && !child_->read(output, now) && !wire::trimmed(output).empty()) {
    return unasked(output);
  }
  // If it has gone, what it wrote first or how it ended says more.
  if (child_->write(line_for(question, options_.feedback), deadline) == Child::Trouble::late) {
    return explain(Child::Trouble::late);
  }

  const auto line_end = [&] { return output.find('\n', output.find_first_not_of(" \t\r\n")); };
  while (line_end() == std::string::npos) {
    if (output.size() > max_answer_bytes) return Forfeit{"it wrote over 1 KiB, and no answer"};
    if (const auto trouble = child_->read(output, deadline)) return explain(*trouble);
  }
  const std::string_view all = output;
  auto answer = answer_in(all.substr(0, line_end()), question, options_.feedback);
  const std::string_view extra = wire::trimmed(all.substr(line_end()));
  if (answer && !extra.empty()) return unasked(extra);
  return answer;
}

Forfeit Program::explain(Child::Trouble trouble) const {
  if (const auto ending = child_->ending()) {
    return {"it " + *ending +
            (stage_ == Stage::told_a_result ? " after it was told a result" : "")};
  }
  if (trouble == Child::Trouble::closed) return {"it closed its standard output"};
  if (stage_ == Stage::playing) {
    return {fmt::format("it gave no answer in {} ms (--decision-ms)", options_.decision.count())};
  }
  return {
      fmt::format("it gave no first answer in {} ms (does it flush its output after each line?)",
                  options_.start_up.count())};
}

}  // namespace tilebout::client
