#include "proto/hot.hpp"

#include "engine/dice.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::wire {
namespace {

// Of every length, from 0 up.
std::uint32_t some_number(Dice& dice) {
  return static_cast<std::uint32_t>((dice.roll() >> 32) >> dice.roll() % 33);
}

hot::Delta some_delta(Dice& dice) {
  const auto seat = [&] { return both_seats.at(dice.roll() % 2); };
  const auto time = [&] { return MatchTime{some_number(dice)}; };
  const auto count = [&] { return static_cast<int>(some_number(dice) / 2); };
  Event event{.seq = some_number(dice),
              .at = time(),
              .seat = seat(),
              .placed_cell = static_cast<int>(dice.roll() % 256),
              .score = dice.roll() >> dice.roll() % 64,
              .incoming = {count(), count()},
              .clocks = {time(), time()},
              .turn = seat()};
  if (dice.roll() % 5 > 0) event.direction = all_directions.at(dice.roll() % 4);
  const auto changes = static_cast<int>(256 >> dice.roll() % 10);
  for (int cell = 256 - changes; cell < 256; ++cell) {
    const auto kind = static_cast<int>(dice.roll() % 32);
    event.changes.push_back({cell, *Cell::from_value(kind < 2 ? -kind : 1 << (kind - 1))});
  }
  return {event, all_modes.at(dice.roll() % all_modes.size()), some_number(dice)};
}

TEST(Hot, WritesAnyDeltaByteForByteAsProtobufDoesAndReadsItBack) {
  Dice dice{2048};
  for (int i = 0; i < 1'000; ++i) {
    const hot::Delta delta = some_delta(dice);
    v1::ServerFrame frame;
    v1::ServerMessage& message = *frame.add_messages();
    write_event(delta.event, delta.mode, delta.move_id, *message.mutable_delta());
    ASSERT_EQ(hot::encode_frame_item(delta, Form::binary), frame.SerializeAsString());
    ASSERT_EQ(hot::encode_frame_item(delta, Form::json), to_json(message));

    *frame.add_messages() = message;
    v1::ServerFrame back;
    ASSERT_TRUE(hot::from_json(to_json(frame), back));
    ASSERT_EQ(back.SerializeAsString(), frame.SerializeAsString());
  }
}

TEST(Hot, WritesMovesAndRejectionsAsProtobufDoes) {
  Dice dice{1};
  for (int i = 0; i < 100; ++i) {
    v1::ClientMessage asked;
    asked.mutable_move()->set_id(some_number(dice));
    asked.mutable_move()->set_direction(static_cast<v1::Direction>(i % v1::Direction_ARRAYSIZE));
    ASSERT_EQ(hot::to_json(asked.move()), to_json(asked));
    v1::ServerMessage answer;
    answer.mutable_move_rejected()->set_id(some_number(dice));
    answer.mutable_move_rejected()->set_reason(
        static_cast<v1::Rejection>(i % v1::Rejection_ARRAYSIZE));
    ASSERT_EQ(hot::to_json(answer.move_rejected()), to_json(answer));
  }
}

TEST(Hot, ReadsNoMoveOtherwiseThanProtobufWould) {
  const std::string letters = " \n{}:,\"'0149-+.exDL_";
  Dice dice{3};
  int read = 0;
  for (const std::string usual : {R"({"move":{"id":409,"direction":"DIRECTION_LEFT"}})",
                                  R"({"move": {"direction": 3, "id": 429496729}})"}) {
    v1::ClientMessage quick;
    ASSERT_TRUE(hot::from_json(usual, quick));
    for (int i = 0; i < 5'000; ++i) {
      std::string text = usual;
      for (int edits = 1 + i % 2; edits > 0; --edits) {
        text.replace(dice.roll() % (text.size() + 1), dice.roll() % 2, dice.roll() % 2,
                     letters[dice.roll() % letters.size()]);
      }
      if (text == usual || !hot::from_json(text, quick)) continue;
      ++read;
      ASSERT_EQ(quick.SerializeAsString(),
                testing::parsed<v1::ClientMessage>(text).SerializeAsString())
          << text;
    }
  }
  EXPECT_GT(read, 100);
}

}  // namespace
}  // namespace tilebout::wire
