#pragma once

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

// Stores what a named player chooses for their account. The organisers hear of a change as they do
// of one in the player's availability.
class Preferences final : public Organiser {
 public:
  explicit Preferences(LobbyContext& lobby) : lobby_(lobby) {}

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.has_set_preferences();
  }

  [[nodiscard]] RequestError serve(const Request& request) override;
  void describe(PlayerId player, v1::Status& status) const override;

 private:
  LobbyContext& lobby_;
};

}  // namespace tilebout::server
