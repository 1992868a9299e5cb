#include "client/core/tournament_routes.hpp"

#include "client/core/fetch.hpp"
#include "proto/url.hpp"

namespace tilebout::client {
namespace {

std::string tournament_route(const std::string& id) {
  return "tournaments/" + wire::percent_encoded(id);
}

std::string number_parameter(const std::string& name, std::optional<std::uint32_t> value) {
  return value ? parameter(name, std::to_string(*value)) : "";
}

}  // namespace

v1::Tournament fetch_tournament(const Address& server, const std::string& id) {
  return fetch<v1::Tournament>(server, tournament_route(id));
}

std::string fetch_tournament_csv(const Address& server, const std::string& id) {
  return fetch_body(server, tournament_route(id) + "?format=csv");
}

v1::Tournaments fetch_tournaments(const Address& server, const TournamentFilter& filter,
                                  const std::string& page) {
  return fetch<v1::Tournaments>(server, "tournaments?limit=50" + parameter("state", filter.state) +
                                            parameter("player", filter.player) +
                                            parameter("page", page));
}

v1::Pairings fetch_pairings(const Address& server, const std::string& id,
                            const PairingFilter& filter, const std::string& page) {
  return fetch<v1::Pairings>(server, tournament_route(id) + "/pairings?limit=200" +
                                         number_parameter("entrant", filter.entrant) +
                                         number_parameter("round", filter.round) +
                                         parameter("page", page));
}

v1::Pairings fetch_all_pairings(const Address& server, const std::string& id,
                                const PairingFilter& filter) {
  v1::Pairings all;
  do {
    const std::string page = all.next_page();
    all.clear_next_page();
    all.MergeFrom(fetch_pairings(server, id, filter, page));
  } while (!all.next_page().empty());
  return all;
}

}  // namespace tilebout::client
