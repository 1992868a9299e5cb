#include "proto/vrs.hpp"
#include "server/core/storage/runs/run_transactions.hpp"
#include "tests/server/run_fixture.hpp"

namespace tilebout::testing::solo {
namespace {

class RunRecords : public CoreTest {
 protected:
  // Returns the summary of a whole run.
  v1::RunSummary finish(FakePlayer& player, const std::string& slot = "board: '2x4'") {
    begin(player, slot);
    play(*this, player);
    return end_of(player).run();
  }

  v1::Records table(const std::string& query = "") {
    return get<v1::Records>(*this, "records/2x4/score" + query);
  }
};

TEST_F(RunRecords, HaveOneEntryForEachPlayerBestFirstWithBotsApart) {
  std::map<std::string, std::uint32_t> bests;
  for (const std::string name : {"ada", "bob", "cy"}) {
    FakePlayer& player = named(name);
    for (int i = 0; i < 3; ++i) bests[name] = std::max(bests[name], finish(player).score());
    EXPECT_EQ(end_of(player).bests(0).score(), bests[name]);
  }
  finish(greeted("{name: 'robo', bot: true}"));

  const v1::Records people = table();
  ASSERT_EQ(people.records_size(), 3);
  for (int i = 0; i < 3; ++i) {
    const v1::Record& entry = people.records(i);
    const std::string& name = entry.player().name();
    EXPECT_EQ(entry.rank(), i + 1);
    EXPECT_EQ(entry.score(), bests.at(name));
    EXPECT_EQ(verified(*this, entry.run_id()).score, entry.score());
    EXPECT_LE(entry.score(), people.records(std::max(i - 1, 0)).score());
    EXPECT_EQ(table("?limit=1&player=" + name).own().rank(), i + 1);
    EXPECT_EQ(get<v1::Profile>(*this, "players/" + name).bests(0).run_id(), entry.run_id());
  }
  const v1::Records rest = table("?page=" + table("?limit=2").next_page());
  ASSERT_EQ(rest.records_size(), 1);
  EXPECT_EQ(rest.records(0).rank(), 3);
  EXPECT_EQ(table("?bots=true").records(0).player().name(), "robo");
  EXPECT_FALSE(table("?player=robo").has_own());
  EXPECT_EQ(get<v1::Runs>(*this, "runs?player=ADA&board=2x4").runs_size(), 3);
  EXPECT_EQ(get<v1::Runs>(*this, "runs?player=ada&board=4x4").runs_size(), 0);
}

// The fake calendar begins on a Tuesday.
TEST_F(RunRecords, OfTheDayAndTheWeekBeginAgainWithNoNewRows) {
  FakePlayer& ada = named("ada");
  const std::uint32_t good = finish(ada).score();
  const auto sizes_after = [&](std::chrono::days days) {
    crash();
    wait(days);
    return std::array{table("?period=day").records_size(), table("?period=week").records_size(),
                      table().records_size()};
  };
  EXPECT_THAT(sizes_after(std::chrono::days{0}), ElementsAre(1, 1, 1));
  EXPECT_THAT(sizes_after(std::chrono::days{5}), ElementsAre(0, 1, 1));
  EXPECT_THAT(sizes_after(std::chrono::days{1}), ElementsAre(0, 0, 1));

  const std::size_t rows = store.runs().entries.size();
  FakePlayer& again = returned(ada);
  begin(again);
  play(*this, again, 6);
  again.say("{giveUpRun: {}}");
  ASSERT_LT(end_of(again).run().score(), good);
  EXPECT_EQ(table("?period=week").records(0).run_id(), id_of(again));
  EXPECT_EQ(table().records(0).score(), good);
  EXPECT_EQ(store.runs().entries.size(), rows);
}

TEST_F(RunRecords, CountAMilestoneAsSoonAsItIsReached) {
  FakePlayer& ada = greeted();
  begin(ada);
  while (!is_won(board_of(ada), 64) || is_locked(board_of(ada))) {
    if (is_locked(board_of(ada))) {
      ASSERT_FALSE(is_won(board_of(ada), 64));
      ada.say(start(ada));
    }
    play(*this, ada, 1);
  }
  const auto entry = [&] {
    return get<v1::Records>(*this, "records/2x4/64?run=" + id_of(ada)).own();
  };
  EXPECT_EQ(entry().time_ms(), ada.last("run_delta").run_delta().at_ms());
  EXPECT_EQ(entry().tile(), 64);
  EXPECT_TRUE(entry().open());
  play(*this, ada);
  EXPECT_FALSE(entry().open());
  EXPECT_EQ(verified(*this, entry().run_id()).splits.at(0).at, RunTime{entry().time_ms()});
}

TEST_F(RunRecords, GoWithAGuestWhoTakesANameHoweverOftenThatIsSaid) {
  FakePlayer& guest = greeted();
  const std::uint32_t score = finish(guest).score();
  const std::string unfinished = begin(guest, "board: '4x4'");
  guest.hang_up();
  const std::string former = "guestToken: '" + guest.token() + "'}";
  greeted("{name: 'robo', bot: true, " + former);
  EXPECT_TRUE(table().records(0).player().guest()) << "a bot cannot take a person's";

  const std::string token = greeted("{name: 'ada', " + former).token();
  FakePlayer& ada = greeted("{token: '" + token + "', " + former);
  ASSERT_EQ(table().records_size(), 1);
  EXPECT_EQ(table().records(0).player().name(), "ada");
  EXPECT_EQ(table("?player=ada").own().score(), score);
  ada.say(open("board: '4x4'"));
  EXPECT_EQ(id_of(ada), unfinished);

  FakePlayer& later = greeted();
  const std::uint32_t other_score = finish(later).score();
  greeted("{token: '" + token + "', guestToken: '" + later.token() + "'}");
  ASSERT_EQ(table().records_size(), 1);
  EXPECT_EQ(table().records(0).score(), std::max(score, other_score));
}

TEST_F(RunRecords, LoseAStruckRunToItsPlayersNextBest) {
  FakePlayer& ada = named("ada");
  std::multiset<std::uint32_t, std::greater<>> scores;
  for (int i = 0; i < 3; ++i) scores.insert(finish(ada).score());
  for (const std::uint32_t score : scores) {
    const v1::Record best = table("?period=day").records(0);
    EXPECT_EQ(best.score(), score);
    EXPECT_TRUE(server::run_transactions::strike(store.runs(), best.run_id()));
    EXPECT_TRUE(get<v1::RunReplay>(*this, "runs/" + best.run_id()).struck());
    EXPECT_EQ(ada.ask(open("ghostId: '" + best.run_id() + "'")), "error:NOT_ALLOWED");
  }
  EXPECT_THAT(store.runs().entries, IsEmpty());
}

TEST_F(RunRecords, LeaveOutARaceWithAGhostWhichListsItsTries) {
  FakePlayer& ada = named("ada");
  FakePlayer& bob = named("bob");
  const v1::RunSummary ghost = finish(ada);
  const std::string slot = "ghostId: '" + ghost.run().id() + "'";
  const std::string own = begin(bob);
  EXPECT_EQ(ada.ask(open("ghostId: '" + own + "'")), "error:NOT_ALLOWED");

  const v1::RunSummary first = finish(bob, slot);
  const std::uint32_t best = std::max(first.score(), finish(bob, slot).score());
  EXPECT_EQ(first.run().ghost_score(), ghost.score());
  EXPECT_NE(first.run().seed_commitment(), ghost.run().seed_commitment());
  const auto tries = get<v1::Records>(*this, "runs/" + ghost.run().id() + "/tries");
  ASSERT_EQ(tries.records_size(), 1);
  EXPECT_EQ(tries.records(0).tries(), 2);
  EXPECT_EQ(verified(*this, tries.records(0).run_id()).score, best);
  EXPECT_FALSE(table("?player=bob").has_own());
  server::run_transactions::strike(store.runs(), ghost.run().id());
  EXPECT_EQ(bob.ask(start(bob)), "error:NOT_ALLOWED");
  bob.say(open());
  EXPECT_EQ(id_of(bob), own) << "his own run has waited";
}

TEST_F(RunRecords, RoutesGiveAFileOf2048verseAndNameWhatIsWrong) {
  const v1::RunSummary run = finish(greeted());
  const std::string target = "runs/" + run.run().id();
  const auto file = wire::read_vrs(reply_to(*this, target + "?format=VRS").body);
  ASSERT_TRUE(file);
  EXPECT_THAT(file->moves, ::testing::SizeIs(run.move_count()));
  for (const auto& [asked, cause] : std::vector<std::pair<std::string, std::string>>{
           {target + "?format=csv", "json or vrs"},
           {target + "/tries?page=1", "nextPage"},
           {"runs/nothing/tries", "no such run"},
           {"runs", "player=NAME"},
           {"runs?player=nobody", "no such player"},
           {"records/4x3/score", "4x4, 3x3, 3x4, 2x4"},
           {"records/2x4/2048", "64, 128, 256, 512"},
           {"records/2x4/score?period=year", "day, week or all"},
           {"records/2x4", "no such route"}}) {
    EXPECT_THAT(reply_to(*this, asked).body, HasSubstr(cause)) << asked;
  }
}

}  // namespace
}  // namespace tilebout::testing::solo
