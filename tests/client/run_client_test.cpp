#include "client/core/run_client.hpp"

#include "client/core/run_audit.hpp"
#include "client/core/run_wording.hpp"
#include "tests/support/run_messages.hpp"

namespace tilebout::testing {
namespace {

// A RunClient, and a server that each test speaks for.
class RunOfAClient : public ::testing::Test {
 protected:
  RunOfAClient() {
    runs.open(parsed<v1::RunSlot>("{board: '2x4'}"));
    hear("{welcome: {}}");
  }

  void hear(const v1::ServerMessage& message) { runs.handle(message, now); }
  void hear(const std::string& json) { hear(parsed<v1::ServerMessage>(json)); }
  void hear(const char* json) { hear(std::string{json}); }

  void reconnect() {
    runs.handle(client::Reconnecting{}, now);
    hear("{welcome: {}}");
    ASSERT_TRUE(sent.back().has_open_run());
  }

  // With the open run, if there is one.
  [[nodiscard]] v1::ServerMessage state() const {
    auto message = parsed<v1::ServerMessage>("{runState: {slot: {board: '2x4'}, board: '2x4'}}");
    v1::RunState& body = *message.mutable_run_state();
    body.set_next_commitment(sha256(next_seed));
    if (!position) return message;
    *body.mutable_run() = summary();
    *body.mutable_cells() = wire::to_wire(position->board);
    body.set_now_ms(position->at.count());
    return message;
  }

  [[nodiscard]] v1::RunSummary summary() const {
    v1::RunSummary run;
    *run.mutable_run() = replay().run();
    run.set_score(wire::score_to_wire(position->score));
    run.set_move_count(position->moves);
    run.set_time_ms(position->at.count());
    return run;
  }

  [[nodiscard]] v1::RunReplay replay() const {
    RunReplay claim = record;
    claim.score = position->score;
    claim.board = position->board;
    v1::RunReplay message = message_for(claim);
    message.mutable_run()->set_id(record.seed);
    return message;
  }

  void begin(const std::string& entropy) {
    record = {.kind = run_board_named("2x4"),
              .commitment = sha256(next_seed),
              .seed = next_seed,
              .entropy = entropy};
    next_seed += "+";
    position = start_run(*record.kind, run_chance(record.seed, entropy));
  }

  void grant_start() {
    ASSERT_TRUE(sent.back().has_start_run());
    begin(sent.back().start_run().entropy());
    hear(state());
  }

  void open_and_start() {
    hear(state());
    grant_start();
  }

  v1::ServerMessage delta() {
    const RunMove one{legal_moves(position->board).front(), 100ms * position->moves};
    play_in_place(*position, run_chance(record.seed, record.entropy), one.direction, one.at);
    record.moves.push_back(one);
    v1::ServerMessage message;
    v1::RunDelta& body = *message.mutable_run_delta();
    body.set_move_count(position->moves);
    body.set_at_ms(one.at.count());
    body.set_direction(wire::to_wire(one.direction));
    *body.mutable_cells() = wire::to_wire(position->board);
    body.set_score(wire::score_to_wire(position->score));
    return message;
  }

  [[nodiscard]] v1::ServerMessage ended() const {
    v1::ServerMessage message;
    *message.mutable_run_ended()->mutable_run() = summary();
    message.mutable_run_ended()->mutable_run()->set_end(v1::RUN_END_GIVEN_UP);
    message.mutable_run_ended()->set_seed(record.seed);
    return message;
  }

  // It has seen every move, so it asks no server.
  std::string fairness_at_the_end() {
    hear(ended());
    return client::report_on(runs.take_ended().at(0), {}).fairness;
  }

  std::string audit_of(const v1::RunReplay& claim) {
    const auto end = client::audit(*runs.run(), claim);
    return end ? "it passes" : end.error().message;
  }

  std::vector<v1::ClientMessage> sent;
  client::RunClient runs{[this](const v1::ClientMessage& message) { sent.push_back(message); }};
  client::Instant now{1h};
  std::string next_seed = "seed";
  RunReplay record;
  std::optional<RunPosition> position;
};

TEST_F(RunOfAClient, BeginsInAnEmptySlotAndIsVerifiedFromWhatWasSeen) {
  hear(state());
  EXPECT_EQ(sent.back().start_run().commitment(), sha256("seed"));
  EXPECT_FALSE(runs.in_play());
  grant_start();
  EXPECT_EQ(runs.run()->time_at(now + 5s), 0ms) << "the timer waits for the first move";
  for (int i = 0; i < 3; ++i) hear(delta());
  EXPECT_EQ(runs.run()->time_at(now + 5s), 5'200ms);
  EXPECT_THAT(fairness_at_the_end(), HasSubstr("Verified"));
  EXPECT_THAT(runs.take_ended(), IsEmpty());
}

TEST_F(RunOfAClient, GoesOnIfItIsAlreadyOpen) {
  begin("another program's");
  delta();
  hear(state());
  EXPECT_EQ(sent.size(), 1);
  EXPECT_TRUE(runs.in_play());
  hear(delta());
  EXPECT_EQ(audit_of(replay()), "it passes");
}

TEST_F(RunOfAClient, FailsItsAuditIfAShownTileWasNotTheSeeds) {
  open_and_start();
  hear(delta());
  v1::ServerMessage lie = delta();
  lie.mutable_run_delta()->mutable_cells()->set_cells(0, 1'024);
  hear(lie);
  hear(delta());
  EXPECT_THAT(fairness_at_the_end(), HasSubstr("NOT VERIFIED: what was shown at move 2"));
}

TEST_F(RunOfAClient, FailsItsAuditIfTheServerChangedItsSeedAfterSeeingTheEntropy) {
  hear(state());
  next_seed = "a luckier one";
  grant_start();
  hear(delta());
  EXPECT_THAT(fairness_at_the_end(), HasSubstr("not the one that the server committed to"));
}

TEST_F(RunOfAClient, FailsItsAuditWithOtherEntropy) {
  hear(state());
  begin("the server's own");
  hear(state());
  EXPECT_EQ(audit_of(replay()), "the server did not use your entropy");
}

TEST_F(RunOfAClient, FailsItsAuditIfTheReplayLacksMovesThatWereShown) {
  open_and_start();
  hear(delta());
  const v1::RunReplay shorter = replay();
  hear(delta());
  EXPECT_THAT(audit_of(shorter), HasSubstr("shown at move 2"));
}

TEST_F(RunOfAClient, KnowsItsOwnStartWhoseAnswerWasLost) {
  hear(state());
  begin(sent.back().start_run().entropy());
  reconnect();
  hear(state());
  EXPECT_TRUE(sent.back().has_open_run()) << "it does not start another";
  EXPECT_TRUE(runs.run()->own_start());
}

TEST_F(RunOfAClient, RepeatsALostStartWithNewEntropy) {
  hear(state());
  const std::string first = sent.back().start_run().entropy();
  reconnect();
  hear(state());
  EXPECT_EQ(sent.back().start_run().entropy().size(), max_entropy_bytes);
  EXPECT_NE(sent.back().start_run().entropy(), first);
}

TEST_F(RunOfAClient, SendsNoMoveOrRestartOfflineButRepeatsGivingUp) {
  open_and_start();
  runs.move(Direction::left);
  runs.handle(client::Reconnecting{}, now);
  EXPECT_EQ(runs.unanswered_moves(), 0);
  sent.clear();
  runs.move(Direction::left);
  runs.restart();
  runs.give_up();
  hear("{welcome: {}}");
  hear(state());
  ASSERT_EQ(sent.size(), 2);
  EXPECT_TRUE(sent.back().has_give_up_run());
}

TEST_F(RunOfAClient, IsReportedIfItEndedWhileTheClientWasAway) {
  open_and_start();
  delta();
  const v1::RunReplay whole = replay();
  position.reset();
  reconnect();
  hear(state());
  EXPECT_TRUE(sent.back().has_open_run()) << "no new run hides the old one's end";
  ASSERT_EQ(runs.take_ended().size(), 1);
  EXPECT_EQ(audit_of(whole), "it passes");
}

TEST_F(RunOfAClient, AsksForTheStateAfterAGapInTheMoves) {
  open_and_start();
  delta();
  hear(delta());
  EXPECT_TRUE(sent.back().has_open_run());
  hear(state());
  EXPECT_EQ(runs.run()->position().moves, 2);
}

TEST_F(RunOfAClient, RetriesARefusedStartOnlyIfThatGivesUpNoRun) {
  const char* later =
      "{error: {code: 'ERROR_CODE_RATE_LIMITED', aboutRun: true, retryAfterMs: 500}}";
  hear(state());
  hear(later);
  runs.update(now + 499ms);
  EXPECT_TRUE(sent.back().has_start_run());
  runs.update(now + 500ms);
  EXPECT_TRUE(sent.back().has_open_run());
  open_and_start();

  runs.restart();
  hear(later);
  EXPECT_TRUE(runs.refusal() && runs.in_play() && !runs.will_retry());
  reconnect();
  hear(state());
  EXPECT_TRUE(sent.back().has_open_run());
}

TEST_F(RunOfAClient, MakesNoMoveWhileItIsHeld) {
  open_and_start();
  hear("{runHold: {held: true}}");
  EXPECT_FALSE(runs.in_play());
  hear("{runHold: {held: false}}");
  EXPECT_TRUE(runs.in_play());
}

TEST_F(RunOfAClient, IsOpenedAgainIfTheServerDeniesItWithNoHoldOrEnd) {
  const char* denial = "{runMoveRejected: {id: 1, reason: 'REJECTION_NOT_PLAYING'}}";
  open_and_start();
  hear(denial);
  hear("{runHold: {held: true}}");
  hear("{runHold: {held: false}}");
  runs.update(now + 1s);
  EXPECT_TRUE(runs.in_play());
  hear(denial);
  runs.update(now + 1s);
  EXPECT_TRUE(sent.back().has_open_run());
}

TEST_F(RunOfAClient, SaysThatAServerWithoutRunsIsTooOld) {
  hear("{error: {code: 'ERROR_CODE_BAD_MESSAGE', message: 'the message is empty'}}");
  EXPECT_THAT(runs.refusal()->message(), HasSubstr("too old"));
  EXPECT_FALSE(runs.will_retry());
}

TEST_F(RunOfAClient, RefusesABoardOfAnotherShape) {
  open_and_start();
  v1::ServerMessage wrong = delta();
  wrong.mutable_run_delta()->mutable_cells()->add_cells(2);
  EXPECT_THAT(failure_of([&] { hear(wrong); }), HasSubstr("makes no sense"));
}

TEST(RunTimes, GrowCoarserAsTheyGrowLong) {
  EXPECT_EQ(client::run_time_text(59min + 59'999ms), "59:59.99");
  EXPECT_EQ(client::run_time_text(1h + 65s), "1:01:05");
  EXPECT_EQ(client::run_time_text(76h), "3d 4h");
}

}  // namespace
}  // namespace tilebout::testing
