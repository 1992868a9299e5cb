#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "server/core/lobby/crowd_counter.hpp"
#include "server/core/lobby/live_matches.hpp"
#include "server/core/lobby/organiser.hpp"
#include "server/core/lobby/revocations.hpp"

namespace tilebout::server {

// What the lobby's parts and its organisers share. All of them run on the lobby's strand.
struct LobbyContext {
  LobbyContext(const Context& shared, Rooms& rooms) : context(shared), matches(*this, rooms) {}

  const Context& context;
  std::weak_ptr<LobbyMailbox> mailbox;
  Instant now;
  bool halted = false;

  // Since when the server has had no fault that could keep a player from coming.
  Instant reachable_since;

  OnlinePlayers players;
  LiveMatches matches;
  Revocations revocations{*this};
  CrowdCounter crowd{*this};
  std::vector<std::unique_ptr<Organiser>> organisers;

  // Only a free player may be put into a match by an organiser that does not engage them.
  [[nodiscard]] v1::Availability availability(PlayerId player) const;
  [[nodiscard]] bool is_free(PlayerId player) const {
    return availability(player) == v1::AVAILABILITY_FREE;
  }
  [[nodiscard]] bool is_engaged(PlayerId player, const Organiser* other_than = nullptr) const;

  // Why the player can begin no wait just now: they have a match, or their next is about to open.
  [[nodiscard]] RequestError refusal_to_wait(const OnlinePlayer& player) const;

  // The last step before a request takes effect: it ends the activities that a new wait replaces.
  void replace_waits(PlayerId player, const Ticket& ticket,
                     v1::Activity kept = v1::ACTIVITY_UNSPECIFIED) const;

  // Seats the two by the toss of a coin.
  [[nodiscard]] BySeat<Entrant> toss(Entrant a, Entrant b) const;

  template <class... Parameters, class... Arguments>
  void notify(void (Organiser::*call)(Parameters...), const Arguments&... arguments) const {
    for (const auto& organiser : organisers) (*organiser.*call)(arguments...);
  }

  // Makes a storage callback that carries on in the lobby.
  template <class Then>
  [[nodiscard]] auto on_strand(Then then) const {
    return carry_on_in(mailbox, std::move(then));
  }

  // The same for a request that needs a read. Unless its connection has gone, `then` is given the
  // request and the value, and returns a RequestError.
  template <class Then>
  [[nodiscard]] auto resume_request(const Request& request, const Then& then) {
    return on_strand([this, then, id = request.player.id(), session = request.player.session,
                      message = request.message, ticket = request.ticket](const auto& value) {
      OnlinePlayer* player = players.find(id, session);
      if (player == nullptr) return;
      RequestError error = then(Request{*player, message, ticket}, value);
      if (error) session->refuse(answering(message, std::move(*error)));
    });
  }
};

}  // namespace tilebout::server
