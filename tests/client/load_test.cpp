#include "client/core/failure.hpp"
#include "client/load/checked_boards.hpp"
#include "client/load/guests.hpp"
#include "proto/events.hpp"
#include "proto/web_socket_frames.hpp"
#include "tests/support/matches.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

TEST(Latencies, GivePercentilesToWithinOnePercentAndNeverTooLow) {
  load::Latencies latencies;
  EXPECT_EQ(latencies.percentile(0.5), 0us);
  for (int i = 1; i <= 1'000; ++i) latencies.add(std::chrono::microseconds{i * i});
  EXPECT_EQ(latencies.percentile(0.01), 100us);
  for (const int rank : {500, 990, 999, 1'000}) {
    const auto micros = latencies.percentile(rank / 1'000.0).count();
    EXPECT_GE(micros, rank * rank);
    EXPECT_LE(micros, rank * rank + rank * rank / 100);
  }
}

// The second player is slower, so not all volleys cancel.
TEST(CheckedMatch, FollowsABattleThroughItsStonesAndRefusesAStoneThatIsATile) {
  const Rules rules = *make_rules({.mode = Mode::battle, .version = newest_rules_version});
  Match match = start_match(rules, Chance{"seed", {}});
  v1::Snapshot snapshot;
  *snapshot.mutable_match()->mutable_rules() = wire::to_wire(rules);
  snapshot.mutable_match()->set_rules_version(rules.version);
  wire::write_position(match.position, {}, snapshot);
  load::CheckedMatch checked;
  checked.reset(snapshot);

  int stones = 0;
  for (int turn = 1; !match.position.outcome; ++turn) {
    const Seat seat = turn % 8 == 0 ? Seat::second : Seat::first;
    const auto direction = load::beginners_move(match.position.board_of(seat));
    std::vector<Event> events;
    std::ignore =
        play_in_place(match, seat, direction.value_or(Direction::up), turn * 200ms, events);
    for (const Event& event : events) {
      v1::Delta delta;
      wire::write_event(event, Mode::battle, 1, delta);
      if (!event.direction) {
        ++stones;
        v1::Delta forged = delta;
        forged.set_values(0, 2);
        EXPECT_THROW(load::CheckedMatch{checked}.apply(forged), client::Failure);
      }
      checked.apply(delta);
    }
    ASSERT_EQ(checked.board_of(seat), match.position.board_of(seat));
  }
  EXPECT_GT(stones, 2);
}

TEST(WebSocketFrames, OfEachLengthAreTakenOnlyOnceTheyAreWhole) {
  for (const std::size_t size : {0, 125, 126, 65'535, 65'536}) {
    for (const bool masked : {false, true}) {
      std::string bytes;
      wire::append_frame(wire::Opcode::text, std::string(size, 'x'), masked, bytes);
      std::string_view rest = std::string_view{bytes}.substr(0, bytes.size() - 1);
      EXPECT_FALSE(wire::take_frame(rest));
      rest = bytes;
      EXPECT_EQ(wire::take_frame(rest).value().payload, std::string(size, 'x'));
      EXPECT_EQ(rest, "");
    }
  }
}

// What a spectator says of a race whose tenth delta has been tampered with.
std::string load_complaint(const std::function<void(v1::Delta&)>& tamper) {
  const Replay replay = play_match(Mode::race, 1).replay;
  v1::ServerFrame frame;
  static_cast<void>(verify(replay, [&](const Position& position, const Event* event) {
    v1::ServerMessage& message = *frame.add_messages();
    if (event != nullptr) return wire::write_event(*event, Mode::race, 1, *message.mutable_delta());
    *message.mutable_snapshot()->mutable_match() = info_for(replay);
    wire::write_position(position, {}, *message.mutable_snapshot());
  }));
  tamper(*frame.mutable_messages(10)->mutable_delta());
  load::Report report;
  load::Scene scene{wire::Form::binary, report};
  return failure_of([&] { make_spectator(scene)->hear(frame.SerializeAsString(), {}); });
}

TEST(Load, ChecksEveryDeltaAgainstTheEngine) {
  EXPECT_EQ(load_complaint([](v1::Delta&) {}), "nothing thrown");
  EXPECT_THAT(load_complaint([](v1::Delta& delta) { delta.set_seq(11); }), HasSubstr("number"));
  EXPECT_THAT(load_complaint([](v1::Delta& delta) { delta.set_score(1); }), HasSubstr("score"));
  EXPECT_THAT(load_complaint([](v1::Delta& delta) { delta.set_cells(0, 16); }), HasSubstr("cells"));
  EXPECT_THAT(load_complaint([](v1::Delta& delta) { delta.set_placed_cell(99); }),
              HasSubstr("new tile"));
  EXPECT_THAT(load_complaint([](v1::Delta& delta) { delta.set_values(0, 1'024); }),
              HasSubstr("wrong"));
}

}  // namespace
}  // namespace tilebout::testing
