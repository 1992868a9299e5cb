#include "proto/convert.hpp"
#include "proto/hot.hpp"
#include "proto/scratchpad.hpp"

namespace tilebout::wire::hot {
namespace {

std::int32_t value_of(const CellChange& change) {
  return static_cast<std::int32_t>(change.content.value());
}

// Calls `number` with each single number, and `list` with each list, in the order of Delta's
// fields. A list comes as its length, and a function from an index to its item.
template <class Number, class List>
void for_each_field(const Delta& delta, Number number, List list) {
  using Fields = v1::Delta;
  const Event& event = delta.event;
  const ModeTraits& mode = traits_of(delta.mode);
  number(Fields::kSeqFieldNumber, R"("seq":)", event.seq);
  number(Fields::kAtMsFieldNumber, R"(,"atMs":)", to_wire(event.at));
  number(Fields::kSeatFieldNumber, R"(,"seat":)", to_wire(event.seat));
  number(Fields::kDirectionFieldNumber, R"(,"direction":)",
         event.direction ? to_wire(*event.direction) : v1::DIRECTION_UNSPECIFIED);
  number(Fields::kMoveIdFieldNumber, R"(,"moveId":)", event.direction ? delta.move_id : 0);
  list(Fields::kCellsFieldNumber, R"(,"cells":[)", event.changes.size(),
       [&](std::size_t i) { return static_cast<std::uint32_t>(event.changes[i].cell); });
  list(Fields::kValuesFieldNumber, R"(,"values":[)", event.changes.size(),
       [&](std::size_t i) { return value_of(event.changes[i]); });
  number(Fields::kPlacedCellFieldNumber, R"(,"placedCell":)", event.placed_cell);
  number(Fields::kScoreFieldNumber, R"(,"score":)", score_to_wire(event.score));
  list(Fields::kIncomingFieldNumber, R"(,"incoming":[)", mode.has_stones ? 2 : 0,
       [&](std::size_t i) { return static_cast<std::uint32_t>(event.incoming[both_seats[i]]); });
  list(Fields::kClocksMsFieldNumber, R"(,"clocksMs":[)", mode.takes_turns ? 2 : 0,
       [&](std::size_t i) { return to_wire(event.clocks[both_seats[i]]); });
  number(Fields::kTurnFieldNumber, R"(,"turn":)", to_wire(event.turn));
}

std::uint32_t packed(std::uint32_t number) { return number; }

// As a sint32: 0, -1, 1, -2 and so on become 0, 1, 2, 3.
std::uint32_t packed(std::int32_t number) {
  return static_cast<std::uint32_t>(number) << 1 ^ static_cast<std::uint32_t>(number >> 31);
}

void write_binary(const Delta& delta, Scratchpad& pad) {
  const auto number = [&](int field, std::string_view /*key*/, auto value) {
    pad.field(field, static_cast<std::uint32_t>(value));
  };
  const auto list = [&](int field, std::string_view /*key*/, std::size_t size, auto item) {
    if (size == 0) return;
    pad.field(field, [&] {
      for (std::size_t i = 0; i < size; ++i) pad.varint(packed(item(i)));
    });
  };
  pad.field(v1::ServerFrame::kMessagesFieldNumber, [&] {
    pad.field(v1::ServerMessage::kDeltaFieldNumber, [&] { for_each_field(delta, number, list); });
  });
}

void write_json(const Delta& delta, Scratchpad& pad) {
  const auto number = [&]<class Value>(int /*field*/, std::string_view key, Value value) {
    pad.text(key);
    std::is_enum_v<Value> ? pad.text(quoted_directions[value]) : pad.decimal(value);
  };
  const auto list = [&](int /*field*/, std::string_view key, std::size_t size, auto item) {
    pad.text(key);
    for (std::size_t i = 0; i < size; ++i) {
      if (i > 0) pad.text(",");
      pad.decimal(item(i));
    }
    pad.text("]");
  };
  pad.text(R"({"delta":{)");
  for_each_field(delta, number, list);
  pad.text("}}");
}

}  // namespace

std::string encode_frame_item(const Delta& delta, Form form) {
  TILEBOUT_CHECK(delta.event.changes.size() <= Board::max_cells);
  Scratchpad pad;
  form == Form::json ? write_json(delta, pad) : write_binary(delta, pad);
  return std::string{pad.written()};
}

std::string to_json(const v1::MoveRejected& rejected) {
  return R"({"moveRejected":{"id":)" + std::to_string(rejected.id()) + R"(,"reason":")" +
         v1::Rejection_Name(rejected.reason()) + R"("}})";
}

std::string to_json(const v1::Move& move) {
  Scratchpad pad;
  pad.text(R"({"move":{"id":)");
  pad.decimal(move.id());
  pad.text(R"(,"direction":)");
  pad.text(quoted_directions.at(move.direction()));
  pad.text("}}");
  return std::string{pad.written()};
}

}  // namespace tilebout::wire::hot
