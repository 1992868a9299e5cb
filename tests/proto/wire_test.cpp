#include "proto/text.hpp"
#include "tests/support/matches.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

std::string refusal_of(const std::string& bytes, wire::Form form = wire::Form::json) {
  const auto message = wire::decode_client_message(bytes, form);
  return message ? "accepted" : message.error().cause;
}

TEST(Codec, RefusesBadMessagesWithTheCause) {
  EXPECT_THAT(refusal_of(R"({"mvoe": {}})"), HasSubstr("mvoe"));
  EXPECT_THAT(refusal_of(R"({"move": {"direction": "LEFT"}})"), HasSubstr("LEFT"));
  EXPECT_THAT(refusal_of(R"({"hello": {}, "seek": {}})"), HasSubstr("oneof"));
  EXPECT_THAT(refusal_of(R"({"move": {"id": -1}})"), HasSubstr("move.id"));
  EXPECT_THAT(refusal_of("{}"), HasSubstr("empty"));
  EXPECT_THAT(refusal_of("[]"), HasSubstr("not a JSON object"));
  EXPECT_THAT(refusal_of("{\"hello\":" + std::string(2'000, '[')), HasSubstr("nests deeper"));
  EXPECT_THAT(refusal_of("", wire::Form::binary), HasSubstr("empty"));
  EXPECT_THAT(refusal_of("\xff\xff", wire::Form::binary), HasSubstr("not a ClientMessage"));
}

TEST(Codec, IgnoresUnknownBinaryFieldsAndBracketsInsideText) {
  EXPECT_EQ(refusal_of({"\x0a\x00\xf8\x07\x01", 5}, wire::Form::binary), "accepted");
  EXPECT_EQ(refusal_of(R"({"join": {"code": "\"[[[[[[[[[[[[[[[[[[[["}})"), "accepted");
}

TEST(Codec, JoinsItemsIntoAFrameInEitherFormAndSpellsOutZeros) {
  const auto expected = parsed<v1::ServerFrame>("{messages: [{pong: {id: 7}}, {presence: {}}]}");
  std::array<std::string, 2> frames;
  for (const wire::Form form : {wire::Form::binary, wire::Form::json}) {
    const auto [before, between, after] = wire::frame_joints(form);
    frames.at(static_cast<std::size_t>(form))
        .append(before)
        .append(wire::encode_frame_item(expected.messages(0), form))
        .append(between)
        .append(wire::encode_frame_item(expected.messages(1), form))
        .append(after);
  }
  EXPECT_EQ(frames[0], expected.SerializeAsString());
  EXPECT_EQ(frames[1],
            R"({"messages":[{"pong":{"id":7}},{"presence":{"seat":0,"connected":false}}]})");
}

TEST(Convert, GivesEveryModeTheProtocolsValueOfTheSameName) {
  for (const Mode mode : all_modes) {
    EXPECT_EQ(wire::lower_case(v1::Mode_Name(wire::to_wire(mode))),
              "mode_" + std::string{traits_of(mode).name});
    EXPECT_EQ(wire::mode_from(wire::to_wire(mode)), mode);
  }
  EXPECT_EQ(wire::mode_from(v1::MODE_UNSPECIFIED), std::nullopt);
  EXPECT_EQ(wire::mode_from(static_cast<v1::Mode>(v1::Mode_MAX + 1)), std::nullopt);
}

TEST(Convert, CarriesEveryEventAndPositionThereAndBack) {
  for (const Mode mode : all_modes) {
    const Replay replay = play_match(mode, 3).replay;
    const auto observe = [&](const Position& position, const Event* event) {
      v1::Snapshot snapshot;
      *snapshot.mutable_match() = info_for(replay);
      wire::write_position(position, position.at + 7ms, snapshot);
      for (const Seat seat : both_seats)
        snapshot.add_last_move_ids(position.moved_at[seat] ? 1 : 0);
      Position back = *wire::position_from(snapshot);
      back.at -= 7ms;
      EXPECT_EQ(back, position);
      if (event == nullptr) return;
      v1::Delta delta;
      wire::write_event(*event, mode, 1, delta);
      EXPECT_EQ(*wire::event_from(delta, replay.rules), *event);
    };
    EXPECT_TRUE(verify(replay, observe));
  }
}

TEST(Convert, RefusesADeltaThatDoesNotFit) {
  for (const char* json :
       {"{seat: 2}", "{turn: 2}", "{cells: [1]}", "{cells: [16], values: [2]}",
        "{cells: [1], values: [3]}", "{placedCell: 16}", "{incoming: [4000000000]}"}) {
    EXPECT_FALSE(wire::event_from(parsed<v1::Delta>(json), traits_of(Mode::battle).standard))
        << json;
  }
}

TEST(ReplayMessage, IsRefusedForWhatTheEngineCannotSee) {
  const PlayedMatch played = play_match(Mode::duel, 4);
  const auto complaint = [&](const std::function<void(v1::Replay&)>& tamper) {
    v1::Replay replay = message_for(played.replay);
    *replay.add_boards() = wire::to_wire(played.end.boards.first);
    tamper(replay);
    const auto end = wire::verify(replay);
    return end ? "none" : end.error().message;
  };
  EXPECT_EQ(complaint([](auto&) {}), "none");
  EXPECT_THAT(complaint([](auto& r) { r.clear_result(); }), HasSubstr("cut short"));
  EXPECT_THAT(complaint([](auto& r) { r.mutable_match()->set_rules_version(2); }),
              HasSubstr("version 2"));
  EXPECT_THAT(complaint([](auto& r) { r.mutable_match()->mutable_rules()->clear_increment_ms(); }),
              HasSubstr("settings"));
  EXPECT_THAT(
      complaint([](auto& r) { *r.mutable_match()->mutable_players(1) = wire::house_player(1); }),
      HasSubstr("house bot in seat 1"));
  EXPECT_THAT(complaint([](auto& r) { r.mutable_result()->add_rating_changes(); }),
              HasSubstr("unrated"));
  EXPECT_THAT(complaint([](auto& r) { r.mutable_moves(2)->clear_direction(); }),
              HasSubstr("move 3"));
  EXPECT_THAT(complaint([](auto& r) { r.mutable_boards(0)->set_cells(0, 0); }),
              HasSubstr("final board"));
}

TEST(Text, ReadsTheSameHoweverItWasSaved) {
  for (const std::string& saved :
       {std::string{"a\nb\n"},
        std::string{"\xef\xbb\xbf"
                    "a\r\nb\r\n"},
        std::string{"a\rb\r"}, as_utf16("a\r\nb\r\n"), std::string{"\xfe\xff\0a\0\n\0b\0\n", 10}}) {
    EXPECT_EQ(wire::plain_text(saved), "a\nb\n");
  }
  EXPECT_EQ(wire::plain_text({"\xff\xfe\xe9\x00\x3d\xd8\x00\xde", 8}), "\u00e9\U0001f600");
}

TEST(Text, FromTheOtherEndLosesItsPowerOverATerminal) {
  EXPECT_EQ(wire::printable("a\x1b[2J\n\x9b\x7f"), "a?[2J???");
  EXPECT_EQ(wire::printable("abcdef", 3), "abc...");
}

}  // namespace
}  // namespace tilebout::testing
