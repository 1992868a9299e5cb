#include <nlohmann/json.hpp>

#include "proto/text.hpp"
#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class Matches : public EndToEnd {};

TEST_F(Matches, OfEveryModeArePlayedToTheEndInBothFormsAndVerify) {
  start();
  for (const char* rules :
       {"{mode: 1}", "{mode: 1, targetTile: 32, boardSize: 5}", "{mode: 2}", "{mode: 3}"}) {
    const Table table = started(rules);
    play_out(table);
    EXPECT_GT(table.first.position().seq, 5) << rules;
  }
}

TEST_F(Matches, AnswerEachMoveOnceAndInOrderWhenBothSendWithoutWaiting) {
  start();
  auto [first, second] = started("{mode: 1, boardSize: 8}");
  for (int i = 0; i < 500; ++i) {
    for (RemotePlayer* player : {&first, &second}) player->move(all_directions.at(i * 7 % 11 % 4));
  }
  for (RemotePlayer* player : {&first, &second}) {
    for (std::uint32_t due = 1; due <= 500;) {
      ASSERT_NE(player->next(), "closed");
      const v1::ServerMessage& message = player->all().back();
      if (message.has_delta() && message.delta().seat() != wire::to_wire(player->seat())) continue;
      ASSERT_EQ(message.delta().move_id() + message.move_rejected().id(), due++);
    }
  }
}

TEST_F(Matches, CountDownAndKeepThePaceAndTheClock) {
  start({"--countdown-ms", "200", "--move-interval-ms", "40"});
  const Table table = started("{mode: 1, boardSize: 8, timeLimitMs: 1000}");
  EXPECT_EQ(table.first.last("hold").hold().at_most_ms(), 200);
  play_out(table);
  EXPECT_EQ(table.first.result().reason(), v1::END_REASON_TIME);
  EXPECT_EQ(table.first.result().at_ms(), 1'000);
}

TEST_F(Matches, AreShownToSpectatorsOfBothFormsWithNobodyGettingAnothersBytes) {
  start();
  const std::array tables{started(), started()};
  std::vector<RemotePlayer*> fans;
  for (int i = 0; i < 12; ++i) {
    fans.push_back(&greeted("{}", {i % 3 == 0 ? wire::Form::binary : wire::Form::json}));
    fans.back()->say("{watch: {matchId: '" + tables.at(i % 2).first.match_id() + "'}}");
    for (const Table& table : tables) table.first.move_and_wait();
  }
  for (const Table& table : tables) play_out(table);
  for (std::size_t i = 0; i < fans.size(); ++i) {
    ASSERT_EQ(fans[i]->next(), "snapshot");
    fans[i]->await("match_ended");
    expect_true_to_replay(*fans[i], tables.at(i % 2).first.result());
    EXPECT_THAT(fans[i]->bytes_heard(), Not(HasSubstr(tables.at(1 - i % 2).first.match_id())));
  }
}

TEST_F(Matches, GoOnWithTheNewConnectionWhileTheOldOneStillLooksAlive) {
  start();
  auto [old, second] = started();
  old.move_and_wait();
  RemotePlayer& fresh = returned(old);
  fresh.await("snapshot");
  EXPECT_EQ(old.next(), "error:REPLACED");
  hang_up(old);
  play_out({fresh, second});
  EXPECT_EQ(std::ranges::count(second.all(), "presence", kind_of), 0);
}

TEST_F(Matches, LeaveNoGhostOfAConnectionThatDropsAtAnyStep) {
  start({"--max-per-address", "0"});
  const std::string talk = upgrade_request();
  for (std::size_t length = 0; length <= talk.size(); length += 13)
    Socket{port}.write(talk.substr(0, length));
  const std::string frames = frame(Opcode::text, "{hello: {}}") + frame(Opcode::text, "{seek: {}}");
  for (std::size_t length = 0; length <= frames.size(); ++length) {
    RemotePlayer{port, {}}.socket().write(frames.substr(0, length));
  }
  {
    RemotePlayer unready{port, {}};
    unready.say("{hello: {}}");
    unready.say("{seek: {houseBotLevel: 1}}");
    unready.await("match_found");
  }
  for (const char* gauge : {"connections", "seekers", "matches_live"}) {
    await_metric(std::string{"tilebout_"} + gauge, 0);
  }
}

TEST_F(Matches, KeepTheSeedOutOfEverythingUntilTheEndAndTokensForEver) {
  start({"--log-level", "debug"});
  auto [first, second] = started(named("ada"), named("bob"));
  RemotePlayer& fan = greeted("{}", {wire::Form::binary});
  EXPECT_EQ(fan.ask("{watch: {matchId: '" + first.match_id() + "'}}"), "snapshot");
  first.move_and_wait();
  EXPECT_EQ(first.ask("{resync: {}}"), "snapshot");
  EXPECT_EQ(stranger().ask("{hello: {token: '" + first.token() + "' oops}}"), "error:BAD_MESSAGE");
  const auto published = [&, id = first.match_id()] {
    std::string all =
        fan.bytes_heard() + server->out() + server->err() + get(metrics_port, "/metrics").body;
    for (const std::string& route :
         {std::string{"live"}, std::string{"players/ada"}, "matches/" + id}) {
      all += get(port, "/api/v1/" + route).body;
    }
    return all;
  };
  const std::string before_the_end = published() + first.bytes_heard();

  first.say("{resign: {}}");
  second.await("match_ended");
  const std::string seed = second.result().seed();
  const std::string base64 = nlohmann::json::parse(wire::to_json(second.result()))["seed"];
  EXPECT_THAT(published(), HasSubstr(base64));
  for (const std::string& spelling : {seed, base64, wire::to_hex(seed)}) {
    EXPECT_THAT(before_the_end, Not(HasSubstr(spelling)));
  }
  const std::string on_disk = contents_of(database()) + contents_of(database() + "-wal");
  EXPECT_THAT(published() + second.bytes_heard() + on_disk,
              Not(HasSubstr(first.token().substr(3))));
}

TEST_F(Matches, AreServedOverHttpWithProperStatusesAndJsonErrors) {
  start();
  auto [loser, winner] = started(named("ada"), named("bob"), "{mode: 3}");
  EXPECT_THAT(get(port, "/api/v1/live").body, HasSubstr(loser.match_id()));
  EXPECT_THAT(get(port, "/api/v1/matches/" + loser.match_id()).body,
              HasSubstr("still being played"));
  loser.say("{resign: {}}");
  winner.await("match_ended");

  const auto ladder = parsed<v1::Leaderboard>(get(port, "/api/v1/leaderboard/duel").body);
  ASSERT_EQ(ladder.players_size(), 2);
  EXPECT_EQ(ladder.players(0).rating().value(), winner.result().rating_changes(1).after());
  EXPECT_EQ(parsed<v1::Profile>(get(port, "/api/v1/players/ADA").body).matches_size(), 1);
  EXPECT_EQ(parsed<v1::LiveMatches>(get(port, "/api/v1/live").body).matches_size(), 0);

  for (const auto& [request, status] : std::vector<std::pair<std::string, int>>{
           {"GET /api/v1/players/nobody HTTP/1.1\r\n\r\n", 404},
           {"GET /api/v1/matches/%00%ff' HTTP/1.1\r\n\r\n", 404},
           {"GET /metrics HTTP/1.1\r\n\r\n", 404},
           {"GET /api/v1/live?page=x HTTP/1.1\r\n\r\n", 400},
           {"GET /ws HTTP/1.1\r\n\r\n", 426},
           {"POST /api/v1/live HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", 405},
           {"POST / HTTP/1.1\r\nContent-Length: 4097\r\n\r\n", 413},
           {"GET / HTTP/1.1\r\nCookie: " + std::string(17'000, 'x') + "\r\n\r\n", 431},
           {"\x16\x03\x01 hello\r\n\r\n", 400}}) {
    const HttpAnswer answer = answer_to(port, request);
    EXPECT_EQ(answer.status, status) << request.substr(0, 40);
    EXPECT_THAT(answer.head, HasSubstr("application/json"));
    EXPECT_THAT(parsed<v1::Error>(answer.body).message(), Not(IsEmpty()));
  }
}

// Equal, but for what chance and the clock decide.
bool is_like(const nlohmann::json& printed, const nlohmann::json& real,
             const std::string& key = "") {
  static const std::set<std::string> varying{
      "token",  "serverVersion", "name",    "id",      "pairedAt",   "seedCommitment", "seed",
      "seat",   "atMs",          "cells",   "values",  "placedCell", "score",          "scores",
      "winner", "entropy",       "matchId", "players", "direction"};
  if (varying.contains(key))
    return printed.type() == real.type() || (printed.is_number() && real.is_number());
  if (!printed.is_structured() || printed.size() != real.size()) return printed == real;
  if (printed.is_array())
    return std::ranges::equal(printed, real, [](auto& a, auto& b) { return is_like(a, b); });
  return std::all_of(printed.items().begin(), printed.items().end(), [&](const auto& item) {
    return real.contains(item.key()) && is_like(item.value(), real[item.key()], item.key());
  });
}

TEST_F(Matches, FollowTheTranscriptInTheDocs) {
  server.emplace(operator_command({"--listen", "127.0.0.1:0", "--countdown-ms", "3000"}));
  port = std::stoi(server->line_after("listening on http://127.0.0.1:"));
  const std::string page = contents_of(in_source("docs/protocol.md"));
  std::istringstream block{page.substr(page.find("```transcript\n") + 14)};
  std::vector<std::string> lines;
  for (std::string line; std::getline(block, line) && line != "```";) {
    line.starts_with(' ') ? lines.back() += line : lines.emplace_back(line);
  }
  ASSERT_GE(lines.size(), 12);

  RemotePlayer& reader = stranger();
  RemotePlayer& opponent = greeted();
  for (const std::string& line : lines) {
    const auto printed = nlohmann::json::parse(line.substr(2));
    if (line[0] == '>') {
      // The printed move may change nothing on the board that this run was dealt.
      printed.contains("move") && printed["move"].size() == 2 ? reader.move()
                                                              : reader.say(line.substr(2));
      continue;
    }
    if (printed.contains("matchFound")) {
      opponent.say("{seek: {rules: {mode: 'MODE_RACE'}}}");
      opponent.await("match_found");
      opponent.say("{ready: {}}");
    }
    reader.next();
    const auto real = nlohmann::json::parse(wire::to_json(reader.all().back()));
    EXPECT_TRUE(is_like(printed, real))
        << "the docs say " << printed << "\nthe server says " << real;
    EXPECT_THAT(reader.bytes_heard(), HasSubstr(wire::to_json(reader.all().back())));
  }
}

}  // namespace
}  // namespace tilebout::testing
