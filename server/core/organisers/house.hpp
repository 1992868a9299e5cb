#pragma once

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

// Opens a match against the server's own bot as soon as one is asked for.
class HouseOrganiser final : public Organiser {
 public:
  HouseOrganiser(LobbyContext& lobby, MatchOpener& opener) : lobby_(lobby), opener_(opener) {}

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.seek().house_bot_level() > 0;
  }

  [[nodiscard]] RequestError serve(const Request& request) override;

 private:
  LobbyContext& lobby_;
  MatchOpener& opener_;
};

}  // namespace tilebout::server
