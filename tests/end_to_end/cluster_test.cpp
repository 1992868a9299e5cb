#include "server/store/postgres.hpp"
#include "tests/end_to_end/nodes.hpp"

namespace tilebout::testing {
namespace {

class Cluster : public Nodes {
 protected:
  // The match is on the first player's node, which is the older.
  Table across(const Node& one, const Node& other) {
    choose(one);
    RemotePlayer& ada = named("ada");
    choose(other);
    const Table table = started(ada, named("bob"), "{mode: 1}");
    wait_until("the match", [&] { return one.metric("matches_owned") == 1; });
    table.first.move_and_wait();
    table.second.await("delta");
    return table;
  }

  static RemotePlayer& called(const std::string& name, Table table) {
    const bool first = table.first.last("welcome").welcome().player().name() == name;
    return first ? table.first : table.second;
  }

  static void await_play(RemotePlayer& player) {
    while (player.next() != "snapshot") ASSERT_FALSE(player.match().result());
  }

  // Once `ada` has lost her node, she comes back by another and the two play on.
  void go_on_without(Table table, const Node& other) {
    RemotePlayer& bob = called("bob", table);
    const Position before = called("ada", table).position();
    choose(other);
    RemotePlayer& ada = returned(called("ada", table));
    await_play(ada);
    bob.await("hold");
    await_play(bob);
    EXPECT_EQ(ada.position().boards, before.boards);
    EXPECT_EQ(ada.last("snapshot").snapshot().at_ms(), before.at.count()) << "no time is charged";
    play_out({ada, bob});
  }
};

TEST_F(Cluster, StartsTogetherOnAnEmptyDatabaseAndIsOneServerToItsPlayers) {
  for (Node& node : nodes) launch(node);
  for (Node& node : nodes) await_start(node);
  choose(nodes[0]);
  RemotePlayer& ada = named("ada");
  choose(nodes[1]);
  const Table table = started(ada, named("bob"), "{}");
  choose(nodes[2]);
  EXPECT_THAT(get(port, "/api/v1/live").body, HasSubstr(ada.match_id()));
  RemotePlayer& spectator = greeted();
  EXPECT_EQ(spectator.ask("{watch: {matchId: '" + ada.match_id() + "'}}"), "snapshot");
  play_out(table);
  spectator.await("match_ended");
  expect_true_to_replay(spectator, ada.result());
  EXPECT_THAT(get(port, "/api/v1/leaderboard/battle").body, HasSubstr("ada"));

  // The answer to a move that crossed with the end may come first.
  ada.say("{challenge: {}}");
  ada.await("waiting");
  EXPECT_EQ(spectator.ask("{join: {code: '" + ada.code() + "'}}"), "match_found");
  returned(ada).await("match_found");
  ada.await("error:REPLACED");
}

TEST_F(Cluster, RebuildsTheMatchesAndTheLobbyOfANodeThatIsKilled) {
  start_all();
  const Table table = across(nodes[0], nodes[1]);
  crash(nodes[0]);
  go_on_without(table, nodes[2]);
}

TEST_F(Cluster, HandsOverOnSigtermWithoutWaitingForALease) {
  start_all();
  const Table table = across(nodes[0], nodes[1]);
  stop(nodes[0]);
  called("ada", table).await("error:UNAVAILABLE");
  go_on_without(table, nodes[2]);
  for (int i : {1, 2}) EXPECT_THAT(nodes.at(i).process->err(), Not(HasSubstr("run out")));
}

TEST_F(Cluster, KeepsACodeThroughARollingRestart) {
  start_all();
  choose(nodes[0]);
  RemotePlayer& host = greeted();
  EXPECT_EQ(host.ask("{challenge: {}}"), "waiting");
  host.ask("{ping: {}}");
  for (Node& node : nodes) {
    stop(node);
    start(node);
  }
  RemotePlayer& joiner = greeted();
  EXPECT_EQ(joiner.ask("{join: {code: '" + host.code() + "'}}"), "waiting");
  choose(nodes[2]);
  returned(host).await("match_found");
  joiner.await("match_found");
}

TEST_F(Cluster, HearsNothingOfALostMatchFromANodeThatWakesWhichThenJoinsAnew) {
  start_all();
  const Table table = across(nodes[1], nodes[2]);
  RemotePlayer& stale = called("ada", table);
  nodes[1].process->freeze();
  stale.move();
  stale.say("{resign: {}}");
  wait_until("an eviction", [&] { return nodes[0].metric("nodes") == 2; });
  RemotePlayer& bob = called("bob", table);
  choose(nodes[0]);
  RemotePlayer& ada = returned(stale);
  await_play(ada);
  await_play(bob);

  nodes[1].process->signal(SIGCONT);
  for (std::string gist; (gist = stale.next()) != "closed";) {
    EXPECT_THAT(gist,
                ::testing::AnyOf("hold:STORAGE", "move_rejected:NOT_PLAYING", "error:UNAVAILABLE"));
  }
  wait_until("its return", [&] { return nodes[0].metric("nodes") == 3; });
  EXPECT_EQ(ada.position().seq, 1);
  play_out({ada, bob});
  EXPECT_NE(ada.result().reason(), v1::END_REASON_RESIGNED);
  choose(nodes[1]);
  await_port(nodes[1].port);
  returned(ada);
}

TEST_F(Cluster, HoldsThroughLongRestartsOfBothServicesAndEvictsNobody) {
  start_all();
  const Table table = across(nodes[1], nodes[2]);
  const auto outlast = [&](auto& service) {
    service.stop();
    table.first.move();
    table.second.await("hold:STORAGE");
    for (const Node& node : nodes) {
      wait_until("a lapsed lease", [&] {
        return get(node.port, "/readyz").status == 503 &&
               node.process->err().find("cannot renew") != std::string::npos;
      });
    }
    service.start();
    for (RemotePlayer* player : {&table.first, &table.second}) await_play(*player);
  };
  outlast(nats);
  // Whichever node is back in touch last holds the match until then.
  const auto settle = [&] {
    for (RemotePlayer* player : {&table.first, &table.second}) {
      for (const std::uint32_t seq = player->position().seq; player->position().seq == seq;) {
        player->match().in_play() ? player->move_and_wait() : await_play(*player);
      }
    }
  };
  settle();
  outlast(postgres);
  settle();
  play_out(table);
  for (const Node& node : nodes) EXPECT_THAT(node.process->err(), Not(HasSubstr("has gone")));
}

TEST_F(Cluster, ComesBackAfterNatsHasRefusedItForAWhile) {
  start_all();
  const Table table = across(nodes[0], nodes[1]);
  nats.stop();
  nats.start({"--auth", "a token that the nodes lack"});
  for (Node& node : nodes) node.process->line_after("cannot connect to NATS");
  nats.stop();
  nats.start();
  for (const Node& node : nodes) await_port(node.port);
  choose(nodes[2]);
  const Table again{returned(table.first), returned(table.second)};
  for (RemotePlayer* player : {&again.first, &again.second}) await_play(*player);
  play_out(again);
}

TEST_F(Cluster, IsLeftAtOnceByANodeThatCannotListen) {
  start(nodes[0]);
  nodes[1].port = nodes[0].port;
  launch(nodes[1]);
  EXPECT_EQ(nodes[1].process->wait(), 1);
  nodes[1].process.reset();
  server::postgres::Connection database{postgres.url(), 10s};
  EXPECT_EQ(database.integer("SELECT version FROM cluster"), 3) << "two have joined, and one gone";
  EXPECT_EQ(database.integer("SELECT count(*) FROM nodes"), 1);
  EXPECT_THAT(nodes[0].process->err(), Not(HasSubstr("run out")));
}

TEST_F(Cluster, EndsAConnectionOnAnyNodeWhenThePlayerIsBanned) {
  start_all();
  choose(nodes[2]);
  RemotePlayer& ada = named("ada");
  must_run(operator_command({"ban", "ADA"}));
  EXPECT_EQ(ada.next(), "error:BANNED");
}

TEST_F(Cluster, AndAServerWithoutNatsKeepEachOtherOut) {
  start(nodes[0]);
  EXPECT_THAT(run(operator_command({"--listen", "127.0.0.1:0"})).err, HasSubstr("need --nats"));
  stop(nodes[0]);
  EndToEnd::start();
  launch(nodes[0]);
  EXPECT_EQ(nodes[0].process->wait(), 1);
  EXPECT_THAT(nodes[0].process->err(), HasSubstr("without --nats"));
  nodes[0].process.reset();
}

class Secured : public EndToEnd {
 protected:
  std::string refusal(const std::string& database, const Words& flags) {
    database_url = database;
    const Ran ran = run(operator_command(Words{"--listen", "127.0.0.1:0"} + flags));
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out + ran.err, Not(HasSubstr("sesame")));
    return ran.err;
  }
};

TEST_F(Secured, ServicesAreUsedWithPasswordsAndTlsAndNoSecretIsPrinted) {
  const Postgres postgres{"open@sesame"};
  const std::string cert = certify(scratch, "cert", "IP:127.0.0.1,DNS:localhost");
  const std::string other = certify(scratch, "other", "DNS:other.example");
  const Nats nats{{"--user", "node", "--pass", "sesame,open", "--tlsverify", "--tlscert", cert,
                   "--tlskey", cert + ".key", "--tlscacert", cert}};
  const std::string port_part = nats.address().substr(nats.address().find(':'));
  const std::string checks = "?sslmode=verify-full&sslrootcert=";
  const std::string url = postgres.url("tilebout:open%40sesame") + checks;
  const std::string good = url + postgres.certificate();
  const Words bus{"--nats",      "tls://node:sesame%2Copen@localhost" + port_part,
                  "--nats-ca",   cert,
                  "--nats-cert", cert,
                  "--nats-key",  cert + ".key"};

  EXPECT_THAT(refusal(url + other, bus), HasSubstr("certificate verify failed"));
  EXPECT_THAT(refusal(postgres.url("tilebout:sesame"), bus), HasSubstr("authentication failed"));
  EXPECT_THAT(refusal(postgres.url("tilebout:open@sesame"), bus), HasSubstr("%40"));
  EXPECT_THAT(refusal(postgres.url("tilebout:%sesame"), bus), HasSubstr("malformed"));
  EXPECT_THAT(refusal(good, bus + Words{"--nats-ca", other}), HasSubstr("SSL"));
  EXPECT_THAT(refusal(good, bus + Words{"--nats-ca", other + "x"}), HasSubstr("No such file"));
  EXPECT_THAT(refusal(good, bus + Words{"--nats", "tls://node:sesame@localhost" + port_part}),
              HasSubstr("Authorization"));
  EXPECT_THAT(refusal(good, {"--nats", "nats://node:sesame,open@localhost"}), HasSubstr("%2C"));
  EXPECT_THAT(refusal(scratch / "file.db", bus), HasSubstr("--nats needs a postgresql://"));
  const Nats misnamed{{"--tls", "--tlscert", other, "--tlskey", other + ".key"}};
  EXPECT_THAT(refusal(good, {"--nats", "tls://" + misnamed.address(), "--nats-ca", other}),
              HasSubstr("mismatch"));

  database_url = good;
  start(bus + Words{"--log-level", "debug"});
  play_out(started());
  server->signal(SIGTERM);
  EXPECT_EQ(server->wait(), 0);
  EXPECT_THAT(server->out() + server->err(), Not(HasSubstr("sesame")));
}

TEST_F(Secured, AUrlThatIsMisplacedOrCutShortIsNotRepeated) {
  const std::string url = "postgresql://ada:sesame@127.0.0.1:1/db";
  const std::string file = scratch / "file.db";
  EXPECT_THAT(refusal(file, {"--databse", url}), HasSubstr("\"--databse\" is no option"));
  EXPECT_THAT(refusal(file, {"--databse=" + url}), HasSubstr("\"--databse\" is no option"));
  EXPECT_THAT(refusal(file, {url}), HasSubstr("belongs after --database"));
  EXPECT_THAT(refusal(file, {"--threads", url}), HasSubstr("postgresql://..."));
  EXPECT_THAT(refusal(file, {"import", url}), HasSubstr("belongs in --database"));
  for (const char* slip :
       {"host=127.0.0.1 password=sesame", "Postgresql:/ada:sesame@127.0.0.1/db"}) {
    EXPECT_THAT(refusal(slip, {}), HasSubstr("or a postgresql:// URL"));
  }
  EXPECT_THAT(refusal(file, {"--config", scratch.write("conf", "database: " + url)}),
              HasSubstr("needs an ="));
  EXPECT_THAT(refusal("postgresql://127.0.0.1:sesame", {}), HasSubstr("%23"));
}

TEST_F(Secured, NatsTakesACredentialsFileHoweverItWasSaved) {
  const Postgres postgres;
  must_run(
      {"env", "-C", scratch.path(), "python3", in_source("tests/end_to_end/nats_operator.py")});
  const Nats nats{{"--config", scratch / "nats.conf"}};
  const Words bus{"--nats", nats.url(), "--nats-credentials"};
  EXPECT_THAT(refusal(postgres.url(), {"--nats", nats.url()}), HasSubstr("Authorization"));
  EXPECT_THAT(refusal(postgres.url(), bus + Words{scratch.write("junk", "sesame")}),
              HasSubstr("JWT and seed"));

  std::string saved = "\xef\xbb\xbf";
  for (const char letter : contents_of(scratch / "user.creds")) {
    saved += letter == '\n' ? " \r\n\r\n" : std::string{letter};
  }
  for (const std::string& file : {scratch / "user.creds", scratch.write("saved.creds", saved)}) {
    start(bus + Words{file});
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait(), 0);
  }
}

TEST_F(EndToEnd, TheClusterScriptServesAMatchAndLeavesNothingBehind) {
  Process script{{"env", "--default-signal=INT", "TILEBOUT_BIN=" + program(""),
                  in_source("scripts/cluster"), "--countdown-ms", "0", "--move-interval-ms", "0",
                  "--message-rate", "0"}};
  port = std::stoi(script.line_after("Play at http://127.0.0.1:"));
  play_out(started());
  const std::string logs = script.line_after("The logs are in ");
  std::vector<pid_t> parts;
  for (const char* part :
       {"PostgreSQL  pid", "NATS        pid", "Node 3      pid", "HAProxy     pid"}) {
    parts.push_back(std::stoi(script.line_after(part)));
  }
  script.signal(SIGINT);
  EXPECT_EQ(script.wait(), 130);
  for (const pid_t part : parts) EXPECT_NE(::kill(part, 0), 0);
  EXPECT_FALSE(std::filesystem::exists(logs.substr(0, logs.find(". "))));
}

}  // namespace
}  // namespace tilebout::testing
