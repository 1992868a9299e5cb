#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"
#include "tests/end_to_end/stand_in.hpp"

namespace tilebout::testing {
namespace {

// One node, whose way to NATS has TLS and leads through a proxy that can stall the handshake.
//
// NATS is shut down and not killed. OpenSSL answers a connection that is cut off with an alert,
// which nats.c would write from its reading thread with no lock (nats.c, pull request 913).
class AStalledNatsHandshake : public EndToEnd {
 protected:
  AStalledNatsHandshake() { database_url = postgres.url(); }

  void stall() const { scratch.write("stall", ""); }

  void stall_a_reconnection() {
    start(flags);
    stall();
    nats.shut_down();
    nats.start();
    proxy.process.line_after("stalled");
  }

  void expect_failure(const std::string& cause) {
    EXPECT_EQ(server->wait(), 1);
    EXPECT_THAT(server->err(), HasSubstr(cause));
    server.reset();
  }

  Postgres postgres;
  std::string cert = certify(scratch, "cert", "IP:127.0.0.1,DNS:localhost");
  Nats nats{{"--tls", "--tlscert", cert, "--tlskey", cert + ".key"}};
  StandIn proxy{
      {"stall_nats", nats.address().substr(nats.address().find(':') + 1), scratch / "stall"}};
  Words flags{"--nats", "tls://localhost" + proxy.address.substr(proxy.address.find(':')),
              "--nats-ca", cert};
};

TEST_F(AStalledNatsHandshake, EndsTheFirstStart) {
  stall();
  server.emplace(operator_command(Words{"--listen", address()} + flags));
  expect_failure("connecting to NATS has been stuck for 10 s");
}

TEST_F(AStalledNatsHandshake, EndsANodeThatIsJoiningAnew) {
  start(flags);
  nats.shut_down();
  nats.start({"--auth", "a token that the node lacks"});
  server->line_after("cannot connect to NATS");
  stall();
  expect_failure("connecting to NATS has been stuck for 10 s");
}

TEST_F(AStalledNatsHandshake, EndsANodeThatIsReconnecting) {
  stall_a_reconnection();
  expect_failure("NATS has been stuck for 10 s");
}

TEST_F(AStalledNatsHandshake, MakesAStopFail) {
  stall_a_reconnection();
  server->signal(SIGTERM);
  server->line_after("stopping");
  expect_failure("NATS has been stuck");
}

}  // namespace
}  // namespace tilebout::testing
