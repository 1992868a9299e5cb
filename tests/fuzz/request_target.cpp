// The target of an HTTP request, and the same bytes as an X-Forwarded-For and as a network.

#include "server/net/origins.hpp"
#include "server/net/route.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tilebout::server::net {
namespace {

void parse_request(std::string_view input) {
  const auto route = parse_route(Target::parse(input).value_or(Target{}));
  if (!route) {
    TILEBOUT_CHECK(route.error().status == 400 || route.error().status == 404);
  } else if (const auto* ladder = std::get_if<route::Leaderboard>(&*route)) {
    TILEBOUT_CHECK(ladder->size >= 1 && ladder->size <= route::max_page_size);
    const std::string again = "/api/v1/leaderboard/duel?page=";
    TILEBOUT_CHECK(!ladder->after ||
                   parse_route(*Target::parse(again + page_after(*ladder->after))));
  }

  Origins origins{.proxies = {Network::parse("10.0.0.0/8").value()}};
  if (const auto network = Network::parse(input)) origins.trusted.push_back(*network);
  TILEBOUT_CHECK(!origins.of(parse_address("10.0.0.1").value(), input).address.empty());
}

}  // namespace
}  // namespace tilebout::server::net

TILEBOUT_FUZZ(tilebout::server::net::parse_request)
