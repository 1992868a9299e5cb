#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {
namespace {

class IdleTlsConnections : public EndToEnd {
 protected:
  [[nodiscard]] long kibibytes(const std::string& field) const {
    const std::string status = contents_of("/proc/" + std::to_string(server->id()) + "/status");
    return std::stol(status.substr(status.find(field) + field.size()));
  }

  // A sanitizer maps terabytes, and what is resident is then mostly its own.
  [[nodiscard]] bool is_sanitized() const { return kibibytes("VmSize:") > 1L << 30; }
};

TEST_F(IdleTlsConnections, TakeUnderThirtyKibibytesEachAfterOpeningTogetherAndMovingLargeMessages) {
  const std::string cert = certify(scratch, "cert", "IP:127.0.0.1");
  start({"--tls-cert", cert, "--tls-key", cert + ".key", "--max-per-address", "0",
         "--handshake-timeout-ms", "600000"});
  const int count = is_sanitized() ? 50 : 1'000;
  const long before = kibibytes("RssAnon:");
  Process crowd{{"python3", in_source("tests/bench/tls_crowd.py"), std::to_string(port),
                 std::to_string(count)}};
  crowd.line_after("are idle");
  EXPECT_EQ(metric("tilebout_connections"), count);
  wait_until("the memory of the handshakes given back",
             [&] { return is_sanitized() || kibibytes("RssAnon:") - before < 30L * count; });
}

using AFullTlsSocket = EndToEnd;

TEST_F(AFullTlsSocket, IsWaitedForAndLosesNothing) {
  const std::string cert = certify(scratch, "cert", "IP:127.0.0.1");
  start({"--tls-cert", cert, "--tls-key", cert + ".key", "--max-per-address", "0"});
  EXPECT_EQ(must_run({"python3", in_source("tests/end_to_end/slow_tls_reader.py"),
                      std::to_string(port), "1000"}),
            "1\n");
}

}  // namespace
}  // namespace tilebout::testing
