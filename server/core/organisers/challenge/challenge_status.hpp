#pragma once

#include "server/core/organisers/challenge/open_challenges.hpp"

// A challenge as its host and its guests see it.
namespace tilebout::server {

[[nodiscard]] v1::Status::Challenge shown_to_host(const Challenge& challenge,
                                                  const LobbyContext& lobby);
[[nodiscard]] v1::Status::Invitation shown_to(PlayerId guest, const Challenge& challenge,
                                              const LobbyContext& lobby);

}  // namespace tilebout::server
