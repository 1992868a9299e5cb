#include "server/bus/nats_settings.hpp"

#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

TEST(NatsUrls, GiveUpTheirSecretsAndAreOtherwiseRefused) {
  const auto servers = server::bus::servers_in("TLS://ada:p%40ss:@a:1, nats://[::1]:2/");
  EXPECT_THAT(servers.urls, ElementsAre("nats://a:1", "nats://[::1]:2"));
  EXPECT_TRUE(servers.tls);
  EXPECT_EQ(servers.user + " " + servers.password, "ada p@ss:");
  EXPECT_EQ(server::bus::servers_in("nats://token@a").user, "token");
  EXPECT_EQ(server::bus::servers_in("nats://a:/?# +[@b").password, "/?# +[");
  EXPECT_THAT(server::bus::servers_in("nats://::1:2,nats://:3").urls,
              ElementsAre("nats://[::1]:2", "nats://:3"));
  for (const char* bad : {"a:1", "http://a", "nats://", "nats://a,", "nats://%@a", "nats://a:pw"}) {
    EXPECT_THAT(failure_of([&] { std::ignore = server::bus::servers_in(bad); }),
                HasSubstr("--nats must"));
  }
}

}  // namespace
}  // namespace tilebout::testing
