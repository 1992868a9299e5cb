// Tournaments through crashes, outages, damage and the loss of nodes.
#include "tests/tournament/fixture.hpp"

namespace tilebout::testing {
namespace {

using Survival = TournamentTest;

// The disk breaks after that many commits, and the server dies soon after.
TEST_F(Survival, ACrashAtAnyCommitPairsNobodyTwiceAndDropsNoResult) {
  create("SWISS");
  enter(4);
  bool crashed = true;
  for (int fatal = 0; crashed; ++fatal) {
    for (const char* format : {"SWISS", "KNOCKOUT"}) {
      SCOPED_TRACE(format + std::string{" at commit "} + std::to_string(fatal));
      wait(2min);
      create(format, "firstTo: 1");
      for (FakePlayer* player : p) player->say(about("enter"));
      const std::size_t matches_before = store.matches.size();
      store.commits_left = fatal;
      host->say(order("START"));
      for (int turn = 0; turn < 40 && !store.broken; ++turn) {
        const int one = turn % 4;
        if (is_playing(one) && one < opponent_of(one)) win(one);
        settle();
      }
      if (format == std::string{"SWISS"}) crashed = store.broken;
      crash();
      store.commits_left.reset();
      store.broken = false;
      all_come_back();
      host = &with_status("asHost: true, token: '" + host->token() + "'");
      if (view().state() == v1::TOURNAMENT_STATE_OPEN) manage("START");
      play_out();
      const bool is_swiss = format == std::string{"SWISS"};
      EXPECT_EQ(table(),
                is_swiss ? "1 p0 3, 2 p1 2, 3 p2 1, 4 p3 0" : "1 p0 2, 2 p1 1, 3 p2 0, 3 p3 0");
      EXPECT_EQ(store.matches.size() - matches_before, is_swiss ? 6 : 3);
    }
    EXPECT_TRUE(crashed || fatal > 20) << "too few commits were tried";
  }
}

TEST_F(Survival, NothingIsAnnouncedBeforeItIsStoredAndARefusedWriteIsTriedAgain) {
  create("KNOCKOUT");
  enter(1);
  store.refuses_tournaments = true;
  p.push_back(&with_status("name: 'p1'"));
  p[1]->say("{enterTournament: {tournamentId: '" + id + "'}, requestId: 1}");
  host->say(order("START"));
  wait(5min);
  EXPECT_EQ(p[1]->status().answered(), 0);
  EXPECT_EQ(entry(0).entrants(), 1);
  EXPECT_THAT(store.matches, IsEmpty());
  store.refuses_tournaments = false;
  wait(2s);
  EXPECT_EQ(p[1]->status().answered(), 1);
  EXPECT_TRUE(is_playing(0));
}

TEST_F(Survival, AnOutageOfStorageForfeitsNobody) {
  create("KNOCKOUT");
  enter(2);
  p[1]->hang_up();
  manage("START");
  wait(50s);
  store.broken = true;
  stranger().say("{hello: {name: 'somebody'}}");
  wait(5min);
  store.broken = false;
  wait(55s);
  come_back(1);
  win(1);
  EXPECT_EQ(table(), "1 p1 1, 2 p0 0");
}

TEST_F(Survival, NorDoesAServerThatStoodStill) {
  create("KNOCKOUT");
  enter(2);
  p[1]->hang_up();
  manage("START");
  server().freeze();
  wait(5min);
  server().thaw();
  wait(55s);
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_RUNNING);
  wait(10s);
  EXPECT_EQ(table(), "1 p0 1, 2 p1 0");
}

TEST_F(Survival, AMatchThatTheServerAbortedIsPlayedAgain) {
  begin("ROUND_ROBIN", 2);
  start_match_of(0);
  restart();
  wait(90s);
  all_come_back();
  win(1);
  EXPECT_EQ(pairings().at(0).match_ids_size(), 2);
  EXPECT_EQ(table(), "1 p1 1, 2 p0 0");
}

TEST_F(Survival, NobodyForfeitsWhileAnAbortedMatchOfTheirsCannotBeStored) {
  begin("KNOCKOUT", 2);
  store.refused_results.insert(1);
  const std::string cancelled = id;
  create("KNOCKOUT");
  for (FakePlayer* player : p) player->say(about("enter"));
  manage("START");
  wait(30s);
  const std::string next = std::exchange(id, cancelled);
  manage("CANCEL");
  id = next;
  wait(65s);
  EXPECT_TRUE(is_playing(0));
}

TEST_F(Survival, TheMatchesOfOneThatWasCancelledWhileTheServerWasDownAreAborted) {
  begin("KNOCKOUT", 2);
  start_match_of(0);
  crash();
  store.tournament_rows.at(0).state = v1::TOURNAMENT_STATE_CANCELLED;
  store.refused_results.insert(1);  // So the first lobby closes its event, and gets no further.
  restart();
  wait(5s);
  crash();
  store.refused_results.clear();
  all_come_back();
  EXPECT_EQ(store.matches.at(0).stored.result.value().reason(), v1::END_REASON_ABORTED);
  EXPECT_THAT(store.open_events(), IsEmpty());
  EXPECT_EQ(pairings().at(0).state(), v1::PAIRING_STATE_VOID);
}

TEST_F(Survival, AMatchWhoseRowsAreDamagedDoesNotBlockTheRound) {
  begin("ROUND_ROBIN", 2);
  crash();
  store.matches.at(0).stored.opening.clear_players();
  all_come_back();
  crash();
  store.matches.at(1).stored.opening.clear_terms();
  all_come_back();
  win(0);
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(Survival, ADamagedTournamentIsCancelledAndTroublesNoOther) {
  using Rows = server::StoredTournament;
  const std::vector<void (*)(Rows&)> damages{
      [](Rows& rows) { rows.row.Clear(); },
      [](Rows& rows) { rows.row.set_started_at(-1); },
      [](Rows& rows) { rows.entrants.at(0).row.Clear(); },
      [](Rows& rows) { rows.pairings.at(0).Clear(); },
      [](Rows& rows) { rows.pairings.at(0).set_entrants(1, 9); },
      [](Rows& rows) { rows.pairings.push_back(rows.pairings.at(0)); },
      [](Rows& rows) { rows.entrants.erase(rows.entrants.begin()); }};
  begin("KNOCKOUT", 2);
  crash();
  const Rows sound = store.tournament_rows.at(0);
  for (const auto damage : damages) {
    Rows& copy = store.tournament_rows.emplace_back(sound);
    copy.number = std::ssize(store.tournament_rows);
    copy.id = "COPY" + std::to_string(copy.number);
    damage(copy);
  }
  all_come_back();
  for (const Rows& rows : std::span{store.tournament_rows}.subspan(1)) {
    EXPECT_EQ(rows.state, v1::TOURNAMENT_STATE_CANCELLED) << rows.id;
    EXPECT_THAT(get("tournaments/" + rows.id).body, HasSubstr("damaged"));
  }
  win(0);
  EXPECT_EQ(table(), "1 p0 1, 2 p1 0");
}

class TournamentInACluster : public WithTournament<FakeCluster> {
 protected:
  // The entrants are on nodes 1 and 2, and the host on the lobby's.
  void open(const std::string& format, int entrants) {
    create(format);
    for (int i = 0; i < entrants; ++i) {
      at(1 + i % 2);
      enter(1);
    }
  }
};

TEST_F(TournamentInACluster, GoesOnWithItsFollowersThroughTheLossOfTheLobbysNode) {
  open("SWISS", 4);
  p[0]->say(about("follow"));
  manage("START");
  wait(7s);
  win(0);
  nodes[0].reset();
  wait(15s);
  play_out();
  EXPECT_EQ(table(), "1 p0 3, 2 p1 2, 3 p2 1, 4 p3 0");
  EXPECT_EQ(p[0]->last("tournament").tournament().state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(TournamentInACluster, ForfeitsNobodyWhileItsNodesCannotHearEachOther) {
  open("KNOCKOUT", 2);
  p[1]->hang_up();
  manage("START");
  bus.down = true;
  wait(5min);
  bus.down = false;
  wait(30s);
  all_come_back();
  EXPECT_TRUE(is_playing(1));
}

TEST_F(TournamentInACluster, IsRefusedUntilEveryNodeIsUpgraded) {
  settings.release.number = 1;
  nodes[2].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_THAT(refusal_of(with_status("name: 'ada'"), creating("title: 'a'")),
              HasSubstr("upgraded"));
}

}  // namespace
}  // namespace tilebout::testing
