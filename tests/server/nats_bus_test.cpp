#include "server/bus/nats_bus.hpp"

#include "tests/end_to_end/services.hpp"
#include "tests/support/places.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

// One signature in 256 begins with a zero, so fifty runs of this test in fifty-one meet one.
TEST(NatsCredentials, AreTakenWhateverNonceTheyHaveToSign) {
  const Scratch scratch;
  must_run(
      {"env", "-C", scratch.path(), "python3", in_source("tests/end_to_end/nats_operator.py")});
  const Nats nats{{"--config", scratch / "nats.conf"}};
  const server::bus::NatsSettings settings{.urls = nats.url(),
                                           .credentials_file = scratch / "user.creds"};
  for (int i = 0; i < 1'000; ++i) {
    ASSERT_NO_THROW((server::bus::NatsBus{settings, "test", [] {}})) << "connection " << i;
  }
}

}  // namespace
}  // namespace tilebout::testing
