#include <map>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {
namespace {

class Operator : public EndToEnd {
 protected:
  // The pace that a server started so gives to a match.
  std::uint32_t pace_with(const Words& environment, const Words& flags) {
    server.reset();
    server.emplace(Words{"env"} + environment +
                   operator_command(Words{"--listen", "127.0.0.1:0"} + flags));
    port = std::stoi(server->line_after("listening on http://127.0.0.1:"));
    RemotePlayer& player = greeted();
    player.say("{seek: {houseBotLevel: 1}}");
    player.await("match_found");
    return player.match().info().rules().move_interval_ms();
  }

  static std::string complaint(const Words& environment, const Words& flags) {
    const Ran ran = run(Words{"env"} + environment + Words{program("tilebout-server")} + flags);
    EXPECT_EQ(ran.status, 1);
    return ran.err;
  }

  std::string complaint_about(const std::string& config) {
    return complaint({"-C", scratch.path()}, {"--config", scratch.write("bad.conf", config)});
  }
};

TEST_F(Operator, SetsAnOptionByFlagElseEnvironmentElseFile) {
  const std::string file = scratch.write("a.conf", "move-interval-ms = 3\n");
  EXPECT_EQ(pace_with({"TILEBOUT_CONFIG=" + file}, {}), 3);
  EXPECT_EQ(pace_with({"TILEBOUT_MOVE_INTERVAL_MS=2"}, {"--config", file}), 2);
  EXPECT_EQ(
      pace_with({"TILEBOUT_MOVE_INTERVAL_MS=2"}, {"--config", file, "--move-interval-ms", "1"}), 1);
}

TEST_F(Operator, MaySaveTheConfigFileInAnyWay) {
  const std::string sloppy =
      "# Ours\r\n\r\n  Move_Interval_MS=010   # slower\r\nLOG-FORMAT = \"JSON\"\r\nsync-commits = "
      "True\r\n"
      "trusted-network = [\"10.0.0.0/8\", \"::1\"]\r\ntrusted-proxy = 10.0.0.1, 10.0.0.2";
  for (const std::string& bytes : {"\xef\xbb\xbf" + sloppy, as_utf16(sloppy)}) {
    EXPECT_EQ(pace_with({}, {"--config", scratch.write("a.conf", bytes)}), 10);
  }
}

TEST_F(Operator, FindsThatAValueInTheConfigFileIsTakenAsWritten) {
  for (const auto& [value, file] : std::map<std::string, std::string>{
           {R"("a#b.db" # ours)", "a#b.db"},
           {"'c \"d.db'#", "c \"d.db"},
           {"ada's games, all.db\t# it's hers", "ada's games, all.db"},
           {"[e].db ; mine", "[e].db"}}) {
    // The flag beats the first line, which must not swallow the next.
    const std::string config = "listen = [::]:443\nsync-commits\ndatabase = " + value + "\n";
    Process served{{"env", "-C", scratch.path(), program("tilebout-server"), "--listen", address(),
                    "--config", scratch.write("a.conf", config)}};
    served.line_after("listening on");
    EXPECT_TRUE(std::filesystem::exists(scratch / file)) << value;
  }
  EXPECT_THAT(complaint_about("listen = [::1]:port"),
              HasSubstr(R"("[::1]:port" is not HOST:PORT)"));
}

TEST_F(Operator, IsToldTheLineOfAMistakeInTheConfigFile) {
  for (const auto& [line, cause] :
       std::map<std::string, std::string>{{"database", "database has no value"},
                                          {"database = # later", "database has no value"},
                                          {"database a.db", "database needs an ="},
                                          {"database = \"a.db", "database has a quote that is not"},
                                          {"database = a.db\"", "database has a quote that is not"},
                                          {"database = a#b.db", "database has a #"},
                                          {"database = a.db;", "database has a ;"},
                                          {"[server]", "\"[server]\" is no setting"},
                                          {"trusted-proxy = [", "--trusted-proxy"}}) {
    EXPECT_THAT(complaint_about("# Ours\n\n" + line), HasSubstr("bad.conf, line 3: " + cause));
  }
}

TEST_F(Operator, IsToldTheNameAndTheCauseOfAWrongOption) {
  using ::testing::ContainsRegex;
  EXPECT_THAT(complaint({}, {"--threads", "0"}), ContainsRegex("--threads.*from 1 to 256"));
  EXPECT_THAT(complaint({}, {"--lisen", "x"}), HasSubstr("--lisen"));
  EXPECT_THAT(complaint({}, {"bann", "ada"}), HasSubstr("\"bann\" is no option or command"));
  EXPECT_THAT(complaint({}, {"--nats-ca", "x"}), HasSubstr("need --nats"));
  EXPECT_THAT(complaint({}, {"--listen", "2048"}), HasSubstr("not HOST:PORT"));
  EXPECT_THAT(complaint({}, {"--tls-cert", "x"}), HasSubstr("--tls-key"));
  EXPECT_THAT(complaint({}, {"--database", scratch / "no/such.db"}), HasSubstr("No such file"));
  EXPECT_THAT(complaint({}, {"--config", scratch / "none"}), HasSubstr("No such file"));
  EXPECT_THAT(complaint({"TILEBOUT_MESSAGE_RATE=fast"}, {}),
              ContainsRegex("TILEBOUT_MESSAGE_RATE.*fast"));
  EXPECT_THAT(complaint({"TILEBOUT_THREDS=2"}, {}), ContainsRegex("TILEBOUT_THREDS.*--threads"));
  EXPECT_THAT(complaint_about("colour = red"), ContainsRegex("bad.conf.*colour"));
  EXPECT_THAT(complaint_about("trusted-network = 10.0.0.0/99"),
              ContainsRegex("trusted-network.*/99"));
  EXPECT_THAT(complaint_about("threads = 1\nlisten = a:1\nTHREADS = 2"), HasSubstr("set twice"));
  EXPECT_THAT(complaint_about("sync-commits = maybe"), HasSubstr("sync-commits"));

  start();
  EXPECT_THAT(complaint({}, {"--database", scratch / "b.db", "--listen", address()}),
              HasSubstr("in use"));
}

TEST_F(Operator, SeesThePlayInTheMetricsAndInJsonLogs) {
  start({"--log-format", "json"});
  auto [first, second] = started();
  for (int i = 0; i < 3; ++i) first.move_and_wait();
  greeted().say("{seek: {}}");
  await_metric("tilebout_seekers", 1);
  EXPECT_EQ(metric("tilebout_connections"), 3);
  EXPECT_EQ(metric("tilebout_matches_live"), 1);
  await_metric("tilebout_moves_total", 3);
  await_metric("tilebout_move_announce_seconds_count", 3);
  EXPECT_GE(metric("tilebout_commit_seconds_bucket{le=\"+Inf\"}"), 5);

  first.say("{resign: {}}");
  server->line_after("ended");
  std::istringstream log{server->err()};
  int about_the_match = 0;
  for (std::string line; std::getline(log, line);) {
    about_the_match += nlohmann::json::parse(line).value("match", "") == first.match_id() ? 1 : 0;
  }
  EXPECT_EQ(about_the_match, 2);
}

TEST_F(Operator, BansAndUnbansBesideTheRunningServer) {
  start();
  RemotePlayer& ada = named("ada");
  started(ada, named("bob")).first.say("{resign: {}}");
  ada.await("match_ended");
  must_run(operator_command({"ban", "ADA"}));
  EXPECT_EQ(ada.next(), "error:BANNED");
  EXPECT_EQ(stranger().ask("{hello: {token: '" + ada.token() + "'}}"), "error:BANNED");
  EXPECT_THAT(get(port, "/api/v1/leaderboard/race").body, Not(HasSubstr("ada")));
  must_run(operator_command({"unban", "ada"}));
  returned(ada);
  EXPECT_THAT(get(port, "/api/v1/leaderboard/race").body, HasSubstr("ada"));
  EXPECT_THAT(run(operator_command({"ban", "nobody"})).err, HasSubstr("no player named nobody"));
}

TEST_F(Operator, IssuesANewTokenThatTakesOverTheMatch) {
  start();
  RemotePlayer& ada = named("ada");
  started(ada, named("bob"));
  std::string token = must_run(operator_command({"new-token", "ada"}));
  token.pop_back();
  EXPECT_EQ(ada.next(), "error:BAD_TOKEN");
  EXPECT_EQ(stranger().ask("{hello: {token: '" + ada.token() + "'}}"), "error:BAD_TOKEN");
  EXPECT_EQ(greeted("{token: '" + token + "'}").next(), "match_found");
}

TEST_F(Operator, DeletesAPlayerInMidMatchAndTheOpponentKeepsItsHistory) {
  start();
  RemotePlayer& gone = named("Lovelace");
  RemotePlayer& bob = named("bob");
  started(gone, bob);
  gone.say("{resign: {}}");
  for (RemotePlayer* player : {&gone, &bob}) player->await("match_ended");
  started(gone, bob);
  must_run(operator_command({"delete-player", "lovelace"}));
  EXPECT_EQ(gone.next(), "error:BAD_TOKEN");
  bob.say("{resign: {}}");
  bob.await("match_ended");

  const std::string profile = get(port, "/api/v1/players/bob").body;
  EXPECT_EQ(parsed<v1::Profile>(profile).matches_size(), 2);
  EXPECT_THAT(profile + get(port, "/api/v1/leaderboard/race").body, Not(HasSubstr("Lovelace")));
  expect_true_to_replay(bob, bob.result());
  named("lovelace");
  EXPECT_THAT(parsed<v1::Profile>(get(port, "/api/v1/players/lovelace").body).ratings(), IsEmpty());
}

class Tls : public EndToEnd {
 protected:
  Ran over_tls(const std::string& host, const Words& words) {
    return run(tilebout(words + Words{"--server", "https://" + host + ":" + std::to_string(port)}));
  }
};

TEST_F(Tls, CarriesAMatchOnlyForAClientThatTrustsTheCertificateAndItsName) {
  const std::string cert = certify(scratch, "cert", "DNS:localhost");
  start({"--tls-cert", cert, "--tls-key", cert + ".key"});
  EXPECT_THAT(error_of({"bot"}), HasSubstr("put https:// before it"));
  EXPECT_THAT(error_of({"leaderboard"}), HasSubstr("put https:// before it"));
  EXPECT_THAT(server->out(), HasSubstr("listening on https://"));
  EXPECT_THAT(
      over_tls("localhost", {"bot", "--ca-file", cert, "--house", "1", "--mode", "duel"}).out,
      HasSubstr("Verified"));
  EXPECT_THAT(over_tls("localhost", {"bot"}).err, HasSubstr("self-signed"));
  EXPECT_THAT(over_tls("127.0.0.1", {"leaderboard", "--ca-file", cert}).err, HasSubstr("mismatch"));
  EXPECT_EQ(run(tilebout({"leaderboard"})).status, 1);

  const Words load{"load", "--players", "4", "--rate", "0", "--seconds", "0.5", "--ca-file", cert};
  EXPECT_THAT(over_tls("localhost", load).out, HasSubstr("Errors   0"));
  EXPECT_THAT(over_tls("127.0.0.1", load).err, HasSubstr("mismatch"));
}

TEST_F(Tls, IsReloadedOnSighupAndKeptWhenTheNewFilesAreBad) {
  const std::string cert = certify(scratch, "cert", "DNS:other.example");
  start({"--tls-cert", cert, "--tls-key", cert + ".key"});
  EXPECT_THAT(over_tls("localhost", {"leaderboard", "--ca-file", cert}).err,
              HasSubstr("hostname mismatch"));

  certify(scratch, "cert", "IP:127.0.0.1");
  server->signal(SIGHUP);
  server->line_after("certificate is reloaded");
  scratch.write("cert.key", "half a key");
  server->signal(SIGHUP);
  EXPECT_THAT(server->line_after("the old certificate stays"), HasSubstr("--tls-key"));
  EXPECT_EQ(over_tls("127.0.0.1", {"leaderboard", "--ca-file", cert}).status, 0);
}

TEST_F(Tls, EndsAHandshakeThatNeverFinishes) {
  const std::string cert = certify(scratch, "cert", "DNS:localhost");
  start({"--tls-cert", cert, "--tls-key", cert + ".key", "--handshake-timeout-ms", "500"});
  const Socket socket{port};
  socket.write("\x16\x03");
  EXPECT_EQ(socket.read_to_end(), "");
}

// With the configuration that the docs print, but for its addresses and its certificate.
TEST_F(Tls, CanBeLeftToHaproxyAsTheDocsShow) {
  const std::string cert = certify(scratch, "cert", "IP:127.0.0.1");
  start({"--trusted-proxy", "127.0.0.1", "--max-per-address", "1"});
  const std::string page = contents_of(in_source("docs/operating.md"));
  std::string config = page.substr(page.find("```haproxy\n") + 11);
  config.resize(config.find("```"));
  const auto replace = [&](const std::string& printed, const std::string& real) {
    config.replace(config.find(printed), printed.size(), real);
  };
  const int plain_port = reserve_port();
  replace("127.0.0.1:2048", address());
  port = reserve_port();
  replace("bind :443", "bind 127.0.0.1:" + std::to_string(plain_port) + "\n  bind " + address());
  replace("/etc/haproxy/tilebout.pem", cert);
  const Process proxy{{"env", "PATH=/usr/sbin:/usr/bin", "haproxy", "-db", "-f",
                       scratch.write("haproxy.cfg", config)}};
  await_port(port);

  const RemotePlayer one{plain_port, {.from = "127.0.0.2"}};
  const RemotePlayer::Way forged{.from = "127.0.0.2",
                                 .more_fields = "X-Forwarded-For: 192.0.2.1\r\n"};
  EXPECT_THAT(failure_of([&] { RemotePlayer{plain_port, forged}; }), HasSubstr("429"));
  EXPECT_THAT(
      over_tls("127.0.0.1", {"bot", "--ca-file", cert, "--house", "1", "--mode", "duel"}).out,
      HasSubstr("Verified"));
}

}  // namespace
}  // namespace tilebout::testing
