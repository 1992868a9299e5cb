// The routes of reviews, against the real server.

#include "server/store/sqlite.hpp"
#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/remote_run.hpp"
#include "tests/end_to_end/reviews.hpp"
#include "tests/support/matches.hpp"

namespace tilebout::testing {
namespace {

using ::testing::StartsWith;

class Reviews : public OnEitherDatabase<EndToEnd> {
 protected:
  [[nodiscard]] double computed() const { return metric("tilebout_reviews_total"); }
};

INSTANTIATE_TEST_SUITE_P(On, Reviews, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(Reviews, OfAMatchComeOnceItHasEndedAndAreComputedOnceForAllWhoAskAndForGood) {
  start();
  const Table table = started();
  const std::string match = "/api/v1/matches/" + table.first.match_id();
  for (int i = 0; i < 12; ++i) table.first.move_and_wait();
  for (int i = 0; i < 7; ++i) table.second.move_and_wait();
  EXPECT_EQ(refusal_in(get(port, match + "/review")), "409 that match is still being played");
  table.first.say("{resign: {}}");
  table.first.await("match_ended");

  std::list<Socket> askers;
  for (int i = 1; i <= 6; ++i) {
    askers.emplace_back(port, "127.0.0." + std::to_string(i))
        .write("GET " + match + "/review HTTP/1.1\r\n\r\n");
  }
  const std::string body = get(port, match + "/review").body;
  for (const Socket& asker : askers) EXPECT_EQ(read_answer(asker).body, body);
  const auto review = parsed<v1::Review>(body);
  EXPECT_EQ(review.unit(), v1::REVIEW_UNIT_PERCENT);
  ASSERT_EQ(review.seats_size(), 2);
  EXPECT_EQ(review.seats(0).moves(), 12);
  EXPECT_EQ(review.seats(1).values_size(), 4 * 7);
  EXPECT_EQ(post(port, get(port, match).body).body, body);
  EXPECT_EQ(computed(), 1);
  EXPECT_EQ(metric("tilebout_reviews_queued"), 0);

  kill();
  import_if_on_sqlite();
  restart();
  EXPECT_EQ(get(port, match + "/review?wait=false").body, body);
  EXPECT_EQ(computed(), 0);
  review_of_file(port, vrs_file(1));
}

TEST_P(Reviews, OfARunAreTheSameByItsIdAndByEitherFileAndGoWithItsPlayer) {
  start();
  RemoteRun run{named("ada")};
  run.play(25);
  const std::string path = "/api/v1/runs/" + run.id();
  EXPECT_EQ(refusal_in(get(port, path + "/review")), "409 that run is still being played");
  run.give_up();

  const HttpAnswer first = get(port, path + "/review?wait=false");
  EXPECT_EQ(first.status, 202);
  EXPECT_EQ(parsed<v1::ReviewProgress>(first.body).moves(), 25);
  const std::string body = get(port, location_in(first)).body;
  EXPECT_EQ(parsed<v1::Review>(body).seats(0).moves(), 25);
  EXPECT_EQ(get(port, path + "/review").body, body);
  for (const char* format : {"", "?format=vrs"}) {
    EXPECT_EQ(post(port, "\xEF\xBB\xBF" + get(port, path + format).body + "\r\n\r\n").body, body);
  }
  EXPECT_EQ(computed(), 1);
  must_run(operator_command({"delete-player", "ada"}));
  EXPECT_EQ(refusal_in(get(port, path + "/review")), "404 there is no such run");
}

TEST_P(Reviews, AreRefusedForACopyOfARunUntilThatHasEnded) {
  start();
  RemotePlayer& ada = named("ada");
  RemoteRun run{ada};
  const auto refusal_of = [&](const Recording& game) {
    return refusal_in(post(port, wire::to_vrs(game), "127.0.0.2"));
  };
  run.play(5);
  EXPECT_THAT(refusal_of(run.recording), StartsWith("409 the file begins as a run does"));
  run.play(25);
  ada.say("{closeRun: {}}");
  wait_until("the run is let go", [&] {
    return get(port, "/api/v1/activity").body.find(R"("inRuns":0)") != std::string::npos;
  });
  EXPECT_THAT(refusal_of(run.recording), StartsWith("409"));
  EXPECT_THAT(refusal_of(transposed(run.recording)), StartsWith("409"));
  EXPECT_EQ(refusal_in(post(port, vrs_file(1))), "no refusal");

  RemoteRun{ada}.give_up();
  EXPECT_EQ(refusal_of(run.recording), "no refusal");
}

TEST_F(EndToEnd, SavesARunsOpeningAtOnceSoThatACopyIsRefusedAReview) {
  start();
  RemoteRun run{named("ada")};
  run.play(30);
  EXPECT_EQ(post(port, wire::to_vrs(run.recording)).status, 409);
}

TEST_F(EndToEnd, SaysWhyItGivesNoReview) {
  start();
  const auto replay_of = [](const Rules& rules) {
    return message_for(
        play_match(rules, {bots::Strategy::random, bots::Strategy::random}, 1).replay);
  };
  const auto refusal_of = [&](const std::string& file) { return refusal_in(post(port, file)); };
  EXPECT_THAT(
      refusal_of(wire::to_json(replay_of(*make_rules({.mode = Mode::race, .board_size = 3})))),
      StartsWith("422 there is no network for a race"));
  v1::Replay forged = replay_of(traits_of(Mode::race).standard);
  const std::string json = wire::to_json(forged);
  forged.mutable_result()->set_seed("another");
  EXPECT_THAT(refusal_of(wire::to_json(forged)), StartsWith("400 the file does not verify"));
  EXPECT_THAT(refusal_of(json.substr(0, json.size() / 2)), StartsWith("400 the file is no replay"));
  EXPECT_THAT(refusal_of("4x4-nonsense"), StartsWith("400 the file does not verify"));
  EXPECT_THAT(refusal_of(std::string(5'000, '\xff')), StartsWith("400 the file is no replay"));
  EXPECT_THAT(refusal_of("\xddsfs"), StartsWith("400 the file is no replay"));
  EXPECT_THAT(refusal_of("{}"), StartsWith("400"));
  std::string endless = R"({"moves":[)";
  for (int i = 0; i < 700'000; ++i) endless += "{},";
  EXPECT_EQ(refusal_of(endless + "{}]}"), "422 this server reviews no game of over 200000 moves");
  EXPECT_EQ(refusal_of(""), "400 the file is empty");

  const std::string head = "POST /api/v1/reviews HTTP/1.1\r\n";
  EXPECT_EQ(refusal_in(answer_to(port, head + "Content-Length: 8388609\r\n\r\n")),
            "413 the file is over 8 MiB");
  EXPECT_EQ(answer_to(port, head + "Transfer-Encoding: chunked\r\n\r\n").status, 411);
  EXPECT_THAT(get(port, "/api/v1/reviews").head, HasSubstr("Allow: POST"));
  EXPECT_EQ(refusal_in(get(port, "/api/v1/matches/00/review")), "404 there is no such match");
  EXPECT_THAT(refusal_in(get(port, "/api/v1/reviews/%ff%00")),
              StartsWith("404 there is no such review"));
  EXPECT_EQ(refusal_in(get(port, "/api/v1/runs/00/review?wait=soon")),
            "400 wait must be true or false");
}

TEST_F(EndToEnd, TakesTheLargestFileForReviewAndOnlyOneAtATimeFromAnAddress) {
  start();
  std::string file = wire::to_json(message_for(play_match(Mode::race, 1).replay));
  file.resize(8 << 20, ' ');
  const Socket first{port};
  const std::string head =
      "POST /api/v1/reviews HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 8388608\r\n\r\n";
  first.write(head);
  EXPECT_EQ(first.read_through("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
  EXPECT_EQ(answer_to(port, head).status, 429);
  first.write(file);
  const HttpAnswer accepted = read_answer(first);
  EXPECT_EQ(accepted.status, 202);
  first.write("GET " + location_in(accepted) + " HTTP/1.1\r\n\r\n");
  EXPECT_EQ(parsed<v1::Review>(read_answer(first).body).seats_size(), 2);
}

// Each claim is taken at once by a server that never finishes, so the queue stays as it is.
TEST_F(EndToEnd, KeepsAnAddressToItsShareOfTheReviewsAndTakesOverThoseThatAnotherServerLeaves) {
  start();
  server::sqlite::Connection db{database(), 30s};
  db.run(
      "CREATE TRIGGER taken AFTER INSERT ON review_claims BEGIN UPDATE review_claims"
      " SET holder = 1, held_until = 1 << 50, moves_done = 3 WHERE review = NEW.review; END");
  const auto file = [](int number) { return wire::to_vrs(played_run("3x3", number, 8)); };
  std::string location;
  for (int number = 0; number < 48; ++number) location = location_in(post(port, file(number)));
  const HttpAnswer refused = post(port, file(48));
  EXPECT_THAT(refusal_in(refused), StartsWith("429 your address has its share"));
  EXPECT_THAT(refused.head, HasSubstr("Retry-After: 5"));
  EXPECT_EQ(post(port, file(48), "127.0.0.2").status, 202);
  EXPECT_EQ(parsed<v1::ReviewProgress>(get(port, location + "?wait=false").body).moves_done(), 3);
  EXPECT_EQ(metric("tilebout_reviews_queued"), 49);
  EXPECT_EQ(metric("tilebout_reviews_total"), 0);

  db.run("UPDATE review_claims SET held_until = unixepoch() * 1000");
  EXPECT_EQ(parsed<v1::Review>(get(port, location).body).seats(0).moves(), 8);
  await_metric("tilebout_reviews_total", 49);
}

TEST_F(Nodes, ComputeAReviewOnceBetweenThemAndAllKnowItsLocation) {
  start_all();
  const std::string location = location_in(post(nodes[0].port, vrs_file(1)));
  const std::string body = get(nodes[1].port, location).body;
  EXPECT_EQ(parsed<v1::Review>(body).seats_size(), 1);
  EXPECT_EQ(post(nodes[2].port, vrs_file(1)).body, body);

  std::list<Socket> askers;
  for (const Node& node : nodes) askers.emplace_back(node.port).write(post_of(vrs_file(2)));
  std::string second;
  for (const Socket& asker : askers) second = location_in(read_answer(asker));
  double computed = 0;
  for (const Node& node : nodes) EXPECT_EQ(get(node.port, second).status, 200);
  for (const Node& node : nodes) computed += node.metric("reviews_total");
  EXPECT_EQ(computed, 2);

  EXPECT_EQ(post(nodes[0].port, vrs_file(3)).status, 202);
  crash(nodes[0]);
  review_of_file(nodes[1].port, vrs_file(3));
}

TEST_F(EndToEnd, HasAHouseBotOfLevelSixThatPlaysEveryModeAndAnyBoard) {
  start();
  for (const char* rules : {"{mode: 1}", "{mode: 2}", "{mode: 3}", "{mode: 1, boardSize: 5}"}) {
    RemotePlayer& player = greeted("{rulesVersion: 2}");
    player.say(std::string{"{seek: {houseBotLevel: 6, rules: "} + rules + "}}");
    player.await("match_found");
    const Seat house = other(player.seat());
    EXPECT_EQ(player.match().info().players(index_of(house)).name(), wire::house_player(6).name());
    player.say("{ready: {}}");
    player.await("snapshot");
    player.move_and_wait();
    while (!player.position().moved_at[house]) ASSERT_NE(player.next(), "closed");
    player.say("{resign: {}}");
    if (!player.match().result()) player.await("match_ended");
    expect_true_to_replay(player, player.result());
  }
}

}  // namespace
}  // namespace tilebout::testing
