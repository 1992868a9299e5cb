#pragma once

#include <optional>
#include <string>

#include "client/core/address.hpp"
#include "tilebout/v1/http.pb.h"

// The HTTP routes about tournaments. Each blocks, and throws Failure. Not public.
namespace tilebout::client {

// What is empty or absent picks all. `page` is empty, or the `next_page` of the last answer.
struct TournamentFilter {
  std::string state;
  std::string player;
};

struct PairingFilter {
  std::optional<std::uint32_t> entrant;
  std::optional<std::uint32_t> round;
};

[[nodiscard]] v1::Tournament fetch_tournament(const Address& server, const std::string& id);
[[nodiscard]] std::string fetch_tournament_csv(const Address& server, const std::string& id);
[[nodiscard]] v1::Tournaments fetch_tournaments(const Address& server,
                                                const TournamentFilter& filter,
                                                const std::string& page);

// As long a page as the server gives.
[[nodiscard]] v1::Pairings fetch_pairings(const Address& server, const std::string& id,
                                          const PairingFilter& filter, const std::string& page);
[[nodiscard]] v1::Pairings fetch_all_pairings(const Address& server, const std::string& id,
                                              const PairingFilter& filter);

}  // namespace tilebout::client
