// Tournaments and the operator's commands, on both databases.

#include "proto/text.hpp"
#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/hosting.hpp"

namespace tilebout::testing {
namespace {

class KeptTournament : public OnEitherDatabase<Hosting> {
 protected:
  RemotePlayer& back(const RemotePlayer& player) {
    RemotePlayer& again = greeted("{token: '" + player.token() + "', wantsStatus: true}");
    again.say("{caughtUp: {}}");
    return again;
  }

  // In a duel that both are due in.
  static void lose_to(RemotePlayer& loser, RemotePlayer& winner) {
    for (RemotePlayer* player : {&loser, &winner}) {
      player->await("match_found");
      player->say("{ready: {}}");
    }
    loser.await("snapshot");
    concede(loser);
    winner.await("match_ended");
  }

  [[nodiscard]] std::string all_pages() const {
    std::string pages;
    for (const std::string& route :
         Words{"tournaments", "tournaments/" + id, "tournaments/" + id + "/pairings",
               "tournaments/" + id + "?format=csv", "tournaments?player=bob"}) {
      pages += get(port, "/api/v1/" + route).body;
    }
    return pages;
  }
};

INSTANTIATE_TEST_SUITE_P(On, KeptTournament, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(KeptTournament, GoesOnAfterAKillAndAfterAnImport) {
  start();
  create("round-robin", "all", slow_duels() + Words{"--first-to", "2"});
  RemotePlayer& ada = entered("ada");
  RemotePlayer& bob = entered("bob");
  order("start");
  lose_to(ada, bob);
  wait_until("the next match", [&] { return tournament().current(0).match_ids_size() == 2; });
  const std::string pairings = get(port, "/api/v1/tournaments/" + id + "/pairings").body;
  kill();
  import_if_on_sqlite();
  restart();
  EXPECT_EQ(get(port, "/api/v1/tournaments/" + id + "/pairings").body, pairings);
  RemotePlayer& loser = back(ada);
  lose_to(loser, back(bob));
  await_finish();
  EXPECT_EQ(row_of("bob").points(), 1);

  const std::string first = id;
  create("swiss", "all", {});
  EXPECT_THAT(get(port, "/api/v1/tournaments").body, ::testing::ContainsRegex(id + ".*" + first));
}

TEST_P(KeptTournament, KeepsADeletedPlayersResultsWithoutTheirName) {
  start();
  create("round-robin", "all", slow_duels() + Words{"--first-to", "2"});
  RemotePlayer& ada = entered("adalovelace");
  RemotePlayer& bob = entered("bob");
  order("start");
  lose_to(bob, ada);
  bob.await("match_found");
  for (const char* name : {"adalovelace", "host"})
    must_run(operator_command({"delete-player", name}));
  await_finish();
  EXPECT_EQ(tournament().host().name(), "Deleted player");
  EXPECT_EQ(row_of("Deleted player").state(), v1::ENTRANT_STATE_REMOVED);
  EXPECT_EQ(row_of("bob").rank(), 1);

  bob.say("{followTournament: {tournamentId: '" + id + "'}}");
  bob.await("tournament");
  EXPECT_THAT(all_pages() + wire::to_json(bob.last("tournament")), Not(HasSubstr("adalovelace")));
}

TEST_P(KeptTournament, IsCancelledByTheOperatorWhetherTheServerRunsOrNot) {
  start();
  create("knockout", "all", slow_duels());
  RemotePlayer& ada = entered("ada");
  entered("bob");
  order("start");
  ada.await("match_found");
  EXPECT_EQ(must_run(operator_command({"cancel-tournament", id})), "cancelled " + id + "\n");
  ada.await("match_ended:ABORTED");
  EXPECT_EQ(tournament().end(), v1::TOURNAMENT_END_OPERATOR);

  create("swiss", "all", {});
  kill();
  must_run(operator_command({"cancel-tournament", wire::lower_case(id)}));
  EXPECT_THAT(run(operator_command({"cancel-tournament", "nope"})).err, HasSubstr("no tournament"));
  restart();
  EXPECT_THAT(error_of({"bot", "--tournament", id}), HasSubstr("cancelled"));
  EXPECT_EQ(get(port, "/api/v1/tournaments").body, R"({"tournaments":[]})");
}

}  // namespace
}  // namespace tilebout::testing
