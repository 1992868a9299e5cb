#include <array>
#include <charconv>

#include "proto/hot.hpp"

namespace tilebout::wire::hot {
namespace {

using google::protobuf::RepeatedField;

// Each `take` moves past one thing and the space before it, or says that it is not next.
class Reader {
 public:
  explicit Reader(std::string_view json) : rest_(json) {}

  template <class... Parts>
  [[nodiscard]] bool take(Parts&&... parts) {
    return (take_one(parts) && ...);
  }

  [[nodiscard]] bool at_end() {
    skip_space();
    return rest_.empty();
  }

 private:
  void skip_space() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n')) rest_.remove_prefix(1);
  }

  bool take_one(std::string_view text) {
    skip_space();
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  // What follows a number is always checked next, so "1.5" and "1e3" fail there.
  bool take_one(std::integral auto& number) {
    skip_space();
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    const std::string_view digits{rest_.data(), end};
    rest_.remove_prefix(digits.size());
    return error == std::errc{} &&
           (digits == "0" || !(digits.starts_with('0') || digits.starts_with("-0")));
  }

  bool take_one(v1::Direction& direction) {
    std::uint32_t number = 0;
    while (number < quoted_directions.size() && !take_one(quoted_directions.at(number))) ++number;
    if (number == quoted_directions.size() && !take_one(number)) return false;
    if (number >= quoted_directions.size()) return false;
    direction = static_cast<v1::Direction>(number);
    return true;
  }

  template <class Number>
  bool take_one(RepeatedField<Number>& list) {
    if (!take("[")) return false;
    if (take("]")) return true;
    do {
      if (!take_one(*list.Add())) return false;
    } while (take(","));
    return take("]");
  }

  std::string_view rest_;
};

bool read_delta(Reader& in, v1::Delta& delta) {
  std::array<std::uint32_t, 7> numbers{};
  auto& [seq, at_ms, seat, move_id, placed_cell, score, turn] = numbers;
  v1::Direction direction{};
  if (!in.take(R"({"delta":{"seq":)", seq, R"(,"atMs":)", at_ms, R"(,"seat":)", seat,
               R"(,"direction":)", direction, R"(,"moveId":)", move_id, R"(,"cells":)",
               *delta.mutable_cells(), R"(,"values":)", *delta.mutable_values(),
               R"(,"placedCell":)", placed_cell, R"(,"score":)", score, R"(,"incoming":)",
               *delta.mutable_incoming(), R"(,"clocksMs":)", *delta.mutable_clocks_ms(),
               R"(,"turn":)", turn, "}}")) {
    return false;
  }
  delta.set_seq(seq);
  delta.set_at_ms(at_ms);
  delta.set_seat(seat);
  delta.set_direction(direction);
  delta.set_move_id(move_id);
  delta.set_placed_cell(placed_cell);
  delta.set_score(score);
  delta.set_turn(turn);
  return true;
}

}  // namespace

bool from_json(std::string_view json, v1::ClientMessage& message) {
  Reader in{json};
  std::uint32_t id = 0;
  v1::Direction direction{};
  if (!in.take("{", R"("move")", ":", "{")) return false;
  const bool whole = in.take(R"("id")")
                         ? in.take(":", id, ",", R"("direction")", ":", direction)
                         : in.take(R"("direction")", ":", direction, ",", R"("id")", ":", id);
  if (!whole || !in.take("}", "}") || !in.at_end()) return false;
  message.mutable_move()->set_id(id);
  message.mutable_move()->set_direction(direction);
  return true;
}

bool from_json(std::string_view json, v1::ServerFrame& frame) {
  Reader in{json};
  frame.Clear();
  if (!in.take(R"({"messages":[)")) return false;
  do {
    if (!read_delta(in, *frame.add_messages()->mutable_delta())) return false;
  } while (in.take(","));
  return in.take("]}") && in.at_end();
}

}  // namespace tilebout::wire::hot
