// A damaged row, or a write that fails by itself, troubles only its own match.

#include "server/core/storage/damage.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

using Spoil = std::function<void(MemoryStore::Match&)>;

class DamagedLiveMatch : public CoreTest, public ::testing::WithParamInterface<int> {
 public:
  static std::vector<Spoil> ways() {
    return {
        [](auto& row) { row.stored.log = "\xff"; },
        [](auto& row) { row.saved_parts[0] = "junk"; },
        [](auto& row) { row.stored.opening.clear_players(); },
        [](auto& row) { row.stored.opening.set_seed("another"); },
        [](auto& row) { row.stored.opening.set_house_level(3); },
        [](auto& row) { row.stored.opening.set_players(0, 0); },
        [](auto& row) { row.stored.opening.mutable_info()->clear_players(); },
        [](auto& row) { row.stored.opening.mutable_info()->clear_rules(); },
        [](auto& row) { row.stored.opening.mutable_info()->mutable_paired_at()->set_nanos(-1); }};
  }
};

INSTANTIATE_TEST_SUITE_P(Ways, DamagedLiveMatch,
                         ::testing::Range(0, static_cast<int>(DamagedLiveMatch::ways().size())));

TEST_P(DamagedLiveMatch, IsSetAsideAndFreesItsPlayersAndTheJournal) {
  auto [victim, its_opponent] = started();
  auto [first, second] = started();
  first.move();
  ways().at(GetParam())(store.matches.at(0));
  restart();
  EXPECT_TRUE(is_set_aside(store.matches.at(0).stored));
  EXPECT_EQ(server().census().matches, 1);

  FakePlayer& back = returned(victim);
  EXPECT_EQ(back.ask("{watch: {matchId: '" + victim.match_id() + "'}}"), "error:NOT_FOUND");
  EXPECT_THAT(back.error().message(), HasSubstr("damaged"));
  EXPECT_EQ(back.ask("{seek: {}}"), "waiting");
  FakePlayer& bystander = returned(first);
  EXPECT_EQ(bystander.position().boards, first.position().boards);
  bystander.say("{resign: {}}");
  EXPECT_THAT(store.journal, IsEmpty());
}

class BadRow : public CoreTest {};

TEST_F(BadRow, ThatIsFoundAfterItsPlayerIsBackEndsTheMatchForThem) {
  auto [first, second] = started();
  store.matches.at(0).stored.log = "\xff";
  crash();
  server().queries_wait = true;
  FakePlayer& back = returned(first);
  server().queries_wait = false;
  wait(1s);
  EXPECT_EQ(back.news(), "welcome match_ended:ABORTED");
}

TEST_F(BadRow, OfAResultHoldsNoOtherMatchAndIsStoredOnceItCanBe) {
  auto [loser, winner] = readied(paired(named("ada"), named("bob")));
  auto [first, second] = started();
  store.refused_results = {1};
  loser.say("{resign: {}}");
  for (int i = 0; i < 5; ++i) {
    wait(1s);
    first.move();
    second.move();
  }
  EXPECT_THAT(first.news(), Not(HasSubstr("hold")));
  EXPECT_EQ(first.position().seq, 10);
  EXPECT_EQ(named("cy").ask("{seek: {houseBotLevel: 1}}"), "waiting match_found");
  EXPECT_EQ(winner.news(), "hold:STORAGE");
  store.refused_results.clear();
  wait(2s);
  EXPECT_EQ(winner.news(), "match_ended:RESIGNED");
  EXPECT_EQ(winner.result().rating_changes_size(), 2);
}

TEST_F(BadRow, OfAResultThatIsNeverStoredFreesItsPlayersAfterAMinute) {
  auto [loser, winner] = started();
  loser.move();
  store.refused_results = {1};
  loser.say("{resign: {}}");
  wait(59s);
  EXPECT_EQ(winner.ask("{seek: {}}"), "error:IN_MATCH");
  wait(5s);
  EXPECT_EQ(winner.news(), "match_ended:ABORTED");
  EXPECT_TRUE(is_set_aside(store.matches.at(0).stored));
  EXPECT_THAT(store.matches.at(0).stored.log, Not(IsEmpty()));
  EXPECT_EQ(winner.ask("{seek: {}}"), "waiting");
}

TEST_F(FakeCluster, SetsADamagedMatchAsideWhenItsNodeGoes) {
  const Table damaged = playing(1, 2);
  const Table sound = playing(1, 2);
  store.matches.at(0).stored.log = "\xff";
  nodes[1].reset();
  wait(6s);
  EXPECT_EQ(damaged.second.result().reason(), v1::END_REASON_ABORTED);
  EXPECT_TRUE(is_set_aside(store.matches.at(0).stored));
  EXPECT_EQ(nodes[0]->census().matches, 1);
  FakePlayer& back = back_at(2, sound.first);
  wait(3s);
  EXPECT_TRUE(back.match().in_play());
}

class Rounds : public ::testing::Test {
 protected:
  void submit(const std::string& name, bool fails, server::Order order = server::Order::kept) {
    const auto work = [fails](server::Store& /*any*/) {
      if (fails) throw server::StoreError{"a key is already there"};
    };
    next_.add({work, [this, name](bool stored) { told += (stored ? "+" : "-") + name; },
               server::Patience::lasting, order});
  }

  // With a move in each. Returns how many it took.
  int run_until_idle() {
    int rounds = 0;
    do {
      next_.add({1, 0, "x", std::make_shared<Unheard>()});
      committer_.take(next_);
      for (const auto& [batch, stored] : committer_.run(store_, [] { return Instant{}; })) {
        batch.report_writes(stored);
      }
      EXPECT_TRUE(++rounds == 1 || !committer_.down()) << "moves wait for one round at most";
    } while (committer_.busy() && rounds < 100);
    return rounds;
  }

  std::string told;

 private:
  MemoryStore store_;
  server::Metrics metrics_;
  server::Committer committer_{metrics_};
  server::Batch next_;
};

TEST_F(Rounds, GiveUpOnlyTheWritesThatFailAndKeepTheOrderOfTheRest) {
  for (const char name : std::string{"abcdefgh"}) submit({name}, name == 'c' || name == 'h');
  EXPECT_LT(run_until_idle(), 20);
  EXPECT_EQ(told, "+a+b-c+d+e+f+g-h");
  submit("i", false);
  EXPECT_EQ(run_until_idle(), 1);
}

TEST_F(Rounds, LetNoMoveOvertakeAStrictWrite) {
  submit("a", true);
  submit("save", false, server::Order::strict);
  run_until_idle();
  EXPECT_EQ(told, "-save-a");
}

TEST_F(Rounds, StoreOneLargeWriteEachAndTheSmallOnesFirst) {
  for (const char* name : {"A", "B", "C"}) submit(name, false, server::Order::apart);
  submit("d", false);
  EXPECT_EQ(run_until_idle(), 3);
  EXPECT_EQ(told, "+d+A+B+C");
}

}  // namespace
}  // namespace tilebout::testing
