#pragma once

#include <optional>

#include "server/core/lobby/former_names.hpp"
#include "server/core/lobby/lobby_context.hpp"
#include "server/core/lobby/shut_outs.hpp"

namespace tilebout::server {

// The one actor that knows what every player is doing. It notes who comes and goes, hands each
// request to its organiser, and tells each player their status. Finding opponents is the
// organisers' work.
class Lobby final : public Actor<LobbyMessage> {
 public:
  using MakeOrganisers = std::vector<std::unique_ptr<Organiser>> (*)(LobbyContext&);

  Lobby(const Context& context, Rooms& rooms, MakeOrganisers make_organisers);

  void receive(LobbyMessage&& message, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

  [[nodiscard]] v1::Status status_of(PlayerId player) const;
  [[nodiscard]] Census census() const;

 private:
  void catch_up(Instant now);

  void on(const to_lobby::Resume& saved);
  void on(to_lobby::Arrival& arrival);
  void on(const to_lobby::Departure& departure);
  void on(const to_lobby::Request& request);
  void on(const to_lobby::MatchOver& over) { lobby_.matches.finish(over); }
  static void on(const Task& task) { task(); }
  void on(const Halt& halt);

  [[nodiscard]] Ticket answer_when_done(const to_lobby::Request& request);
  [[nodiscard]] RequestError serve(const Request& request);
  void cancel(const Request& request);
  void disconnect(PlayerId id);
  void obey(const Revocations::Orders& orders);
  void revoke(const Revocation& revocation);
  void rename(const Renaming& renaming);
  void shut_out(const std::vector<ShutOut>& all);
  void expel(PlayerId id, const v1::Error& farewell);
  void publish(OnlinePlayer& player) const;

  const Rooms& rooms_;
  LobbyContext lobby_;
  FormerNames former_names_;
  ShutOuts shut_outs_{lobby_};
};

}  // namespace tilebout::server
