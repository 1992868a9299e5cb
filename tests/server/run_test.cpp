#include "tests/server/cluster_fixture.hpp"
#include "tests/server/run_fixture.hpp"

namespace tilebout::testing::solo {
namespace {

using SoloRun = CoreTest;

TEST_F(SoloRun, IsPlayedToItsEndOnEveryBoardUnderTheSeedThatWasPromised) {
  FakePlayer& ada = greeted();
  for (const RunBoard& kind : run_boards) {
    EXPECT_EQ(ada.ask(open("board: '" + std::string{kind.name} + "'")), "run_state");
    EXPECT_FALSE(state_of(ada).has_run());
    const std::string promised = state_of(ada).next_commitment();
    EXPECT_EQ(ada.ask(start(ada)), "run_state");
    EXPECT_NE(state_of(ada).next_commitment(), promised);
    EXPECT_EQ(reply_to(*this, "runs/" + id_of(ada)).status, 404) << "its seed is secret";

    play(*this, ada);
    EXPECT_EQ(end_of(ada).run().end(), v1::RUN_END_LOCKED);
    EXPECT_EQ(sha256(end_of(ada).seed()), promised);
    const RunPosition end = verified(*this, id_of(ada));
    EXPECT_EQ(end.board, board_of(ada));
    EXPECT_EQ(end.score, ada.last("run_delta").run_delta().score());
    EXPECT_EQ(get<v1::RunReplay>(*this, "runs/" + id_of(ada)).entropy(), "luck");
  }
}

TEST_F(SoloRun, RefusesWhatIsOutOfPlaceAndSaysThatItIsAboutARun) {
  FakePlayer& ada = greeted();
  EXPECT_EQ(ada.ask(move(Direction::up)), "run_move_rejected:NOT_PLAYING");
  EXPECT_EQ(ada.ask("{giveUpRun: {}}"), "");
  for (const auto& [request, answer] : std::vector<std::pair<std::string, std::string>>{
           {"{startRun: {}}", "OUT_OF_ORDER"},
           {open("board: '4x3'"), "BAD_RULES"},
           {open(""), "BAD_RULES"},
           {open("ghostId: 'nobody'"), "NOT_FOUND"},
           {open("tournamentId: 'nothing'"), "NOT_FOUND"},
           {"{runMove: {id: 7}}", "BAD_MESSAGE"}}) {
    EXPECT_EQ(ada.ask(request), "error:" + answer) << request;
    EXPECT_TRUE(ada.error().about_run());
  }
  EXPECT_EQ(ada.error().move_id(), 7);

  ada.say(open());
  const std::string first_start = start(ada);
  ada.say(first_start);
  EXPECT_EQ(ada.ask(first_start), "error:OUT_OF_ORDER") << "a seed is used once";
  EXPECT_EQ(ada.ask(some_move(ada)), "run_delta") << "and the run goes on";
}

TEST_F(SoloRun, QueuesEightMovesForThePaceAndCountsItsTimeFromTheFirst) {
  FakePlayer& ada = greeted();
  begin(ada, "board: '4x4'");
  wait(1h);
  ada.say(some_move(ada));
  EXPECT_EQ(ada.last("run_delta").run_delta().at_ms(), 0);
  ada.news();
  for (std::uint32_t id = 1; id <= 8; ++id) ada.say(move(all_directions.at(id % 4), id));
  EXPECT_EQ(ada.ask(move(Direction::up, 9)), "run_move_rejected:TOO_FAST");
  wait(1s);
  std::uint64_t expected_ms = 0;
  for (const v1::ServerMessage& message : ada.all()) {
    if (message.has_run_delta()) {
      EXPECT_EQ(message.run_delta().at_ms(), std::exchange(expected_ms, expected_ms + 25));
    }
  }
  EXPECT_GE(expected_ms, 100);
}

TEST_F(SoloRun, AnnouncesNothingUntilItIsStoredAndHoldsMeanwhile) {
  FakePlayer& ada = greeted();
  begin(ada);
  store.broken = true;
  EXPECT_EQ(ada.ask(some_move(ada)), "");
  wait(2s);
  EXPECT_EQ(ada.news(), "run_hold:held");
  EXPECT_EQ(ada.ask(some_move(ada)), "run_move_rejected:NOT_PLAYING");
  store.broken = false;
  wait(1s);
  EXPECT_EQ(ada.news(), "run_delta run_hold:over");
}

TEST_F(SoloRun, IsWholeAfterACrashAtAnyCommitAndAfterAnyLostAnswer) {
  for (int commits = 0; commits < 12; ++commits) {
    FakePlayer& ada = greeted();
    const std::string id = begin(ada, "board: '4x4'");
    store.commits_left = commits;
    for (int i = 0; i < 10; ++i) {
      store.lose_next_answer = i == commits % 5;
      play(*this, ada, 1);
      wait(7s);
    }
    crash();
    store.commits_left.reset();
    store.broken = store.lose_next_answer = false;
    restart();
    EXPECT_EQ(store.runs().count_claimed(), 0);
    EXPECT_EQ(server().rooms(), 0);

    FakePlayer& again = returned(ada);
    again.say(open("board: '4x4'"));
    EXPECT_EQ(id_of(again), id);
    const auto heard = std::ranges::count_if(ada.all(), &v1::ServerMessage::has_run_delta);
    EXPECT_THAT(state_of(again).run().move_count(), ::testing::AnyOf(heard, heard + 1));
    play(*this, again);
    EXPECT_EQ(verified(*this, id).board, board_of(again));
  }
}

TEST_F(SoloRun, CostsNothingWhileItWaitsAndItsTimeGoesOnForMonths) {
  FakePlayer& ada = named("ada");
  const std::string id = begin(ada, "board: '4x4'");
  play(*this, ada, 5);
  ada.hang_up();
  EXPECT_EQ(server().rooms(), 0);
  EXPECT_THAT(store.journal, ::testing::SizeIs(::testing::Le(1)));
  crash();
  constexpr std::chrono::days absence{70};
  wait(absence);

  FakePlayer& again = returned(ada);
  again.say(open("board: '4X4'"));
  EXPECT_EQ(board_of(again), board_of(ada));
  EXPECT_EQ(RunTime{state_of(again).now_ms()}, absence + 125ms);
  play(*this, again, 1);
  again.say("{giveUpRun: {}}");
  EXPECT_EQ(verified(*this, id).at, absence + 125ms);
}

TEST_F(SoloRun, IsSavedAndTakenUpWithoutReadingOrWritingItsPastAgain) {
  FakePlayer& ada = greeted();
  begin(ada, "board: '4x4'");
  play(*this, ada, 23);
  wait(45s);
  const auto opening = store.runs().log_bytes_read;
  EXPECT_LE(opening, store.runs().log_bytes_written) << "it is read once, to be marked";
  for (int sitting = 0; sitting < 10; ++sitting) {
    play(*this, ada, 2);
    wait(45s);
    ada.say("{closeRun: {}}");
    ada.say(open("board: '4x4'"));
  }
  EXPECT_EQ(state_of(ada).run().move_count(), 43);
  EXPECT_EQ(store.runs().log_bytes_read, opening);
  EXPECT_EQ(store.runs().log_bytes_written, store.runs().run(id_of(ada)).value().row.log_size());
}

TEST_F(SoloRun, MovesToANewConnectionAndWaitsDuringAMatch) {
  FakePlayer& ada = named("ada");
  begin(ada, "board: '4x4'");
  play(*this, ada, 3);
  FakePlayer& phone = returned(ada);
  phone.say(open("board: '4x4'"));
  EXPECT_TRUE(ada.closed);
  EXPECT_EQ(board_of(phone), board_of(ada));

  const Table table = readied(paired(phone, greeted()));
  table.first.move();
  table.second.say("{resign: {}}");
  EXPECT_EQ(phone.ask(some_move(phone)), "run_delta");
  EXPECT_EQ(phone.last("run_delta").run_delta().move_count(), 4);
}

TEST_F(SoloRun, RestartsKeepOnlyTheNewestShortRunsAndThoseThatAreWanted) {
  FakePlayer& ada = named("ada");
  const std::string best = begin(ada, "board: '4x4'");
  play(*this, ada, 30);
  const std::string raced = begin(ada, "board: '4x4'");
  play(*this, ada, 1);
  EXPECT_EQ(ada.ask(start(ada)), "run_ended:GIVEN_UP run_state");
  begin(greeted(), "ghostId: '" + raced + "'");
  for (int i = 0; i < 200; ++i) {
    ada.say(start(ada));
    play(*this, ada, 1);
  }
  EXPECT_THAT(store.runs().rows, ::testing::SizeIs(20 + 4))
      << "and two open ones, the best and the raced";
  EXPECT_EQ(verified(*this, best).moves, 30);
  EXPECT_EQ(verified(*this, raced).moves, 1);
}

TEST_F(SoloRun, StartsAreLimitedForAnAddressAndARefusalGivesNothingUp) {
  FakePlayer& ada = named("ada");
  begin(ada);
  for (int i = 1; i < 1'200; ++i) ada.say(start(ada));
  EXPECT_EQ(ada.ask(start(ada)), "error:RATE_LIMITED");
  EXPECT_EQ(ada.ask(some_move(ada)), "run_delta");
  wait(100ms);
  EXPECT_EQ(ada.ask(start(ada)), "run_ended:GIVEN_UP run_state");

  for (int i = 0; i <= 300; ++i) {
    FakePlayer& guest = greeted("{}", "192.0.2.9");
    guest.say(open());
    EXPECT_EQ(guest.ask(start(guest)), i < 300 ? "run_state" : "error:RATE_LIMITED");
    guest.hang_up();
  }
}

TEST_F(SoloRun, OpeningsAreLimitedForAnAddress) {
  FakePlayer& ada = greeted();
  for (int i = 0; i < 2'000; ++i) ada.say(open());
  EXPECT_EQ(ada.ask(open()), "error:RATE_LIMITED");
  wait(20ms);
  EXPECT_EQ(ada.ask(open()), "run_state");
}

TEST_F(SoloRun, WhoseLastSaveIsRefusedIsTriedAgainAfterItsPlayerHasGone) {
  FakePlayer& ada = greeted();
  begin(ada);
  play(*this, ada, 3);
  store.runs().refuses_updates = true;
  ada.hang_up();
  FakePlayer& again = returned(ada);
  again.ask(open());
  wait(15s);
  EXPECT_EQ(again.news(), "error:UNAVAILABLE");
  store.runs().refuses_updates = false;
  again.say(open());
  wait(3s);
  EXPECT_EQ(board_of(again), board_of(ada));
  EXPECT_EQ(server().rooms(), 1);
}

TEST_F(SoloRun, WithADamagedRowIsSetAsideAndFreesItsSlot) {
  FakePlayer& ada = greeted();
  const std::string id = begin(ada);
  play(*this, ada, 3);
  ada.say("{closeRun: {}}");
  store.runs().rows.begin()->second.run.row.mutable_cells()->add_cells(3);
  ada.say(open());
  EXPECT_FALSE(state_of(ada).has_run());
  EXPECT_THAT(reply_to(*this, "runs/" + id).body, HasSubstr("damaged"));
  EXPECT_EQ(ada.ask(start(ada)), "run_state");
}

using RunOnACluster = FakeCluster;

TEST_F(RunOnACluster, GoesOnAtAnotherNodeOnceItsOwnIsEvicted) {
  FakePlayer& ada = at(1).named("ada");
  const std::string id = begin(ada, "board: '4x4'");
  play(*this, ada, 12);
  nodes[1].reset();
  FakePlayer& again = back_at(2, ada);
  EXPECT_EQ(again.ask(open("board: '4x4'")), "");
  wait(8s);
  EXPECT_EQ(board_of(again), board_of(ada));
  play(*this, again);
  EXPECT_EQ(verified(*this, id).board, board_of(again));
}

TEST_F(RunOnACluster, TakesNoMoveAtANodeThatWakesAfterItsEviction) {
  FakePlayer& ada = at(1).named("ada");
  begin(ada, "board: '4x4'");
  play(*this, ada, 3);
  nodes[1]->freeze();
  wait(8s);
  FakePlayer& again = back_at(2, ada);
  again.say(open("board: '4x4'"));
  nodes[1]->thaw();
  ada.say(some_move(ada));
  wait(3s);
  EXPECT_THAT(ada.news(), Not(HasSubstr("run_delta")));
  EXPECT_EQ(state_of(again).run().move_count(), 3);
}

TEST_F(RunOnACluster, WaitsForEveryNodeToBeUpgraded) {
  FakeSettings old = settings;
  old.release.number = server::first_release;
  nodes[2].emplace(timeline, store, old, &bus);
  wait(8s);
  FakePlayer& ada = guest_at(0);
  EXPECT_EQ(ada.ask(open()), "error:UNAVAILABLE");
  nodes[2].reset();
  wait(8s);
  EXPECT_EQ(ada.ask(open()), "run_state");
}

}  // namespace
}  // namespace tilebout::testing::solo
