#include "client/bot/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/slide.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

template <class Range, class Spell>
std::string json_list(const Range& items, Spell spell) {
  std::string json = "[";
  for (const auto& item : items) json += (json.size() > 1 ? "," : "") + spell(item);
  return json + "]";
}

std::string json_of(const Board& board) {
  return json_list(board.rows(), [](const auto& row) {
    return json_list(row, [](std::int64_t value) { return std::to_string(value); });
  });
}

std::string or_null(bool present, std::int64_t number) {
  return present ? std::to_string(number) : "null";
}

std::string quoted(std::string_view output) {
  return '"' + wire::printable(wire::trimmed(output), 60) + '"';
}

// As people's programs really print it: in any case, in quotes, or after a byte-order mark.
Result<std::optional<Direction>, Forfeit> direction_in(std::string_view line,
                                                       const Question& question) {
  const Board& board = question.position.board_of(question.seat);
  const std::string plain = wire::plain_text(line);
  std::string_view word = wire::trimmed(plain);
  if (word.size() > 2 && word.front() == '"' && word.back() == '"') {
    word = word.substr(1, word.size() - 2);
  }
  if (wire::lower_case(word) == "wait") {
    if (question.position.loaded_at[question.seat] > question.now)
      return std::optional<Direction>{};
    return Forfeit{"it answered " + quoted(line) + ", but it is not reloading"};
  }
  const auto direction = direction_named(word);
  if (!direction) {
    return Forfeit{"it answered " + quoted(line) +
                   ", which is not left, right, up or down (standard error is for anything else)"};
  }
  if (!move(board, *direction).changed) {
    return Forfeit{"it answered " + quoted(line) + ", which changes nothing on " +
                   to_string(board)};
  }
  return direction;
}

}  // namespace

std::string line_for(const Question& question) {
  const auto& [position, seat, now, luck, solo] = question;
  const ModeTraits& mode = traits_of(position.rules.mode, position.rules.version);
  const auto until = [&, now = now](MatchTime time) {
    return std::max(time - now, MatchTime{}).count();
  };
  const auto stones_for = [&](const std::vector<MatchTime>& incoming) {
    return json_list(incoming, [&](MatchTime due) { return std::to_string(until(due)); });
  };
  const auto reload_of = [&, &position = position](Seat whose) {
    return or_null(mode.reload.has_value(), until(position.loaded_at[whose]));
  };
  const MatchTime end =
      mode.takes_turns ? position.move_deadline(seat).value() : position.rules.time_limit;
  const std::optional<std::int64_t> target = position.rules.target_tile;
  return fmt::format(
      R"({{"mode":"{}","board":{},"legal":{},"score":{},"opponentBoard":{},"opponentScore":{},)"
      R"("incoming":{},"opponentIncoming":{},"target":{},"timeLeftMs":{},"luck":{},)"
      R"("reloadMs":{},"opponentReloadMs":{}}})"
      "\n",
      solo ? "solo" : mode.name, json_of(position.board_of(seat)),
      json_list(legal_moves(position.board_of(seat)),
                [](Direction direction) { return quoted(name_of(direction)); }),
      position.scores[seat], solo ? "null" : json_of(position.board_of(other(seat))),
      or_null(!solo, static_cast<std::int64_t>(position.scores[other(seat)])),
      stones_for(position.incoming[seat]), stones_for(position.incoming[other(seat)]),
      or_null(target.has_value(), target.value_or(0)), or_null(!solo, until(end)), luck >> 33,
      reload_of(seat), reload_of(other(seat)));
}

void Program::get_ready() {
  if (child_) return;
  child_.emplace(command_, folder_);
  has_answered_ = false;
}

// Starting up is not thinking.
Result<Answer, Forfeit> Program::answer(const Question& question) {
  get_ready();
  const auto began = std::chrono::steady_clock::now();
  const auto direction = ask(question);
  if (!direction) {
    child_.reset();
    return direction.error();
  }
  const auto thought = std::chrono::steady_clock::now() - began;
  return Answer{*direction, std::exchange(has_answered_, true) ? thought : 0 * thought};
}

Result<std::optional<Direction>, Forfeit> Program::ask(const Question& question) {
  const auto now = std::chrono::steady_clock::now();
  const auto deadline = now + (has_answered_ ? limits_.decision : limits_.start_up);
  std::string output;
  const auto unasked = [&](std::string_view extra) {
    return Forfeit{"it wrote more than one line for a decision: " + quoted(extra)};
  };
  if (has_answered_ && !child_->read(output, now) && !wire::trimmed(output).empty()) {
    return unasked(output);
  }
  // If it has gone, what it wrote first or how it ended says more.
  if (child_->write(line_for(question), deadline) == Child::Trouble::late) {
    return explain(Child::Trouble::late);
  }

  const auto line_end = [&] { return output.find('\n', output.find_first_not_of(" \t\r\n")); };
  while (line_end() == std::string::npos) {
    if (output.size() > max_answer_bytes) return Forfeit{"it wrote over 1 KiB, and no answer"};
    if (const auto trouble = child_->read(output, deadline)) return explain(*trouble);
  }
  const std::string_view all = output;
  auto direction = direction_in(all.substr(0, line_end()), question);
  const std::string_view extra = wire::trimmed(all.substr(line_end()));
  if (direction && !extra.empty()) return unasked(extra);
  return direction;
}

Forfeit Program::explain(Child::Trouble trouble) const {
  if (const auto ending = child_->ending()) return {"it " + *ending};
  if (trouble == Child::Trouble::closed) return {"it closed its standard output"};
  if (has_answered_) return {fmt::format("it gave no answer in {} ms", limits_.decision.count())};
  return {
      fmt::format("it gave no first answer in {} ms (does it flush its output after each line?)",
                  limits_.start_up.count())};
}

}  // namespace tilebout::client
