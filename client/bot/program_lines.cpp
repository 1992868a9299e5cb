#include "client/bot/program_lines.hpp"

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

template <std::integral Number>
std::string json_of(Number number) {
  return std::to_string(number);
}

std::string json_of(MatchTime time) { return json_of(time.count()); }
std::string json_of(Direction direction) { return fmt::format("\"{}\"", name_of(direction)); }
std::string json_of(std::string_view text) { return fmt::format("{:?}", wire::printable(text)); }

template <class Value>
std::string json_of(const std::optional<Value>& value) {
  return value ? json_of(*value) : "null";
}

std::string json_of(const Board& board) {
  return json_list(board.rows(), [](const auto& row) {
    return json_list(row, [](std::int64_t value) { return json_of(value); });
  });
}

std::string json_of(const Rules& rules) {
  return fmt::format(
      R"({{"version":{},"boardSize":{},"targetTile":{},"timeLimitMs":{},"incrementMs":{},)"
      R"("idleLimitMs":{},"moveIntervalMs":{}}})",
      rules.version, rules.board_size, json_of(rules.target_tile), json_of(rules.time_limit),
      json_of(rules.increment), json_of(rules.idle_limit), json_of(rules.move_interval));
}

// As people's programs really print it: in any case, or in quotes.
std::string word_in(std::string_view text) {
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  return wire::lower_case(text);
}

}  // namespace

// New keys go last, for the sake of a program that picks the line apart by position.
std::string line_for(const Question& question, bool takes_notes) {
  const Position& position = question.position;
  const Seat seat = question.seat;
  const Seat opponent = other(seat);
  const ModeTraits& mode = traits_of(position.rules.mode, position.rules.version);
  const auto in_a_match = [&](const auto& value) {
    return question.solo ? "null" : json_of(value);
  };
  const auto until = [&](MatchTime time) { return std::max(time - question.now, MatchTime{}); };
  const auto stones_for = [&](Seat whose) {
    return json_list(position.incoming[whose], [&](MatchTime due) { return json_of(until(due)); });
  };
  const auto reload_of = [&](Seat whose) {
    return mode.reload ? json_of(until(position.loaded_at[whose])) : "null";
  };
  const auto time_left_for = [&](Seat whose) {
    return in_a_match(mode.takes_turns ? position.clock_at(whose, question.now)
                                       : until(position.rules.time_limit));
  };
  return fmt::format(
      R"({{"mode":"{}","board":{},"legal":{},"score":{},"opponentBoard":{},"opponentScore":{},)"
      R"("incoming":{},"opponentIncoming":{},"target":{},"timeLeftMs":{},"luck":{},)"
      R"("reloadMs":{},"opponentReloadMs":{},"opponentTimeLeftMs":{},"nowMs":{},"matchId":{},)"
      R"("seat":{},"moveNumber":{},"opponentLastMove":{},"rules":{},"notes":{}}})"
      "\n",
      question.solo ? "solo" : mode.name, json_of(position.board_of(seat)),
      json_list(legal_moves(position.board_of(seat)), [](Direction way) { return json_of(way); }),
      position.scores[seat], in_a_match(position.board_of(opponent)),
      in_a_match(position.scores[opponent]), stones_for(seat), stones_for(opponent),
      json_of(position.rules.target_tile), time_left_for(seat), shown_luck(question.luck),
      reload_of(seat), reload_of(opponent), time_left_for(opponent), in_a_match(question.now),
      json_of(question.match_id), index_of(seat), question.moves.counts[seat] + 1,
      json_of(question.moves.last[opponent]), in_a_match(position.rules), takes_notes);
}

std::string line_for(const Ending& ending) {
  return fmt::format(
      R"({{"result":"{}","cause":"{}","matchId":{},"seat":{},"score":{},"opponentScore":{},)"
      R"("moves":{}}})"
      "\n",
      ending.result, ending.cause, json_of(ending.match_id), index_of(ending.seat), ending.score,
      json_of(ending.opponent_score), ending.moves);
}

Result<Answer, Forfeit> answer_in(std::string_view line, const Question& question,
                                  bool takes_notes) {
  const std::string plain = wire::plain_text(line);
  const std::string_view all = wire::trimmed(plain);
  const std::size_t gap = std::min(all.find_first_of(" \t"), all.size());
  const std::string word = word_in(all.substr(0, gap));
  const Answer answer{.direction = direction_named(word),
                      .note = wire::printable(wire::trimmed(all.substr(gap)), longest_note)};
  const auto wrong = [&](const std::string& how) {
    return Forfeit{"it answered " + quoted_output(line) + ", " + how};
  };

  if (!answer.direction && word != "wait") {
    return wrong("which is not left, right, up or down (standard error is for anything else)");
  }
  if (!answer.note.empty() && !takes_notes) {
    return wrong("which is not left, right, up or down (a note needs --feedback)");
  }
  const Board& board = question.position.board_of(question.seat);
  if (answer.direction && !move(board, *answer.direction).changed) {
    return wrong("which changes nothing on " + to_string(board));
  }
  if (!answer.direction && question.position.loaded_at[question.seat] <= question.now) {
    return wrong("but it is not reloading");
  }
  return answer;
}

std::string quoted_output(std::string_view output) {
  return '"' + wire::printable(wire::trimmed(output), 60) + '"';
}

}  // namespace tilebout::client
