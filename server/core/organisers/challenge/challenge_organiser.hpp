#pragma once

#include <set>
#include <unordered_map>

#include "server/core/organisers/challenge/named_challenges.hpp"

namespace tilebout::server {

// Gives a host a code, shows it to friends as an invitation, and opens the match once a friend has
// accepted and both are free. A code outlives its host's connection; an invitation does not.
// A challenge by name is a code that only one player may use, and that is shown to them unasked.
class ChallengeOrganiser final : public Organiser {
 public:
  // For each code.
  static constexpr std::size_t max_joiners = 8;
  static constexpr std::size_t max_invited = 256;

  ChallengeOrganiser(LobbyContext& lobby, MatchOpener& opener);

  void restore(const transactions::SavedLobby& saved) override;

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.has_challenge() || request.has_join() || request.has_look() ||
           request.has_decline();
  }

  [[nodiscard]] RequestError serve(const Request& request) override;
  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override;
  void on_departure(const OnlinePlayer& player) override;
  void on_revocation(const Revocation& revocation) override;
  void on_availability(PlayerId player) override;
  void on_report(const Report& report) override;
  void wake() override;
  [[nodiscard]] std::optional<Instant> next_wake() const override {
    return sooner(sooner(open_.next_wake(), named_.next_wake()), resting_hosts_.next());
  }

  void describe(PlayerId player, v1::Status& status) const override;
  void list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const override;
  void count(Census& census) const override;

 private:
  [[nodiscard]] RequestError host(const Request& request, const Account* opponent);
  void look_up_opponent(const Request& request);
  void decline(PlayerId host, const Ticket& ticket);
  [[nodiscard]] RequestError look_or_join(const Request& request);
  [[nodiscard]] Result<Challenge*, v1::Error> find(const OnlinePlayer& player,
                                                   const std::string& typed);
  void tell_challengers_of(PlayerId opponent);
  void invite(PlayerId player, Challenge& challenge);
  void end_invitation(PlayerId player);
  bool open_if_ready(PlayerId host, const Ticket& ticket);
  void reopen(const Report& report);
  void on_closed(const Challenge& challenge);
  [[nodiscard]] const Challenge* invitation_of(PlayerId player) const;

  LobbyContext& lobby_;
  MatchOpener& opener_;
  OpenChallenges open_;
  NamedChallenges named_{lobby_, open_};
  std::unordered_map<PlayerId, PlayerId> hosts_by_invited_;
  Deadlines<PlayerId> resting_hosts_;  // Who are reading the result of another match.
};

}  // namespace tilebout::server
