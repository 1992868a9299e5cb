#pragma once

#include <string>

#include "server/core/organisers/tournament/creation.hpp"

namespace tilebout::server {

// Hands each request about a tournament, and the news of its players and matches, to that
// tournament. docs/architecture.md shows the parts.
class TournamentOrganiser final : public Organiser {
 public:
  TournamentOrganiser(LobbyContext& lobby, FollowedSeries& followed_series)
      : lobby_(lobby), directory_(lobby, followed_series, *this) {}

  void restore(const transactions::SavedLobby& saved) override;

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override;
  [[nodiscard]] RequestError serve(const Request& request) override;
  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override { directory_.unfollow(player.id()); }
  void on_departure(const OnlinePlayer& player) override { directory_.unfollow(player.id()); }
  void on_revocation(const Revocation& revocation) override;
  void on_renaming(const Renaming& renaming) override;
  void on_availability(PlayerId player) override;
  void on_planned(const Plan& plan) override;
  void on_opened(const StoredMatch& match) override;
  void on_report(const Report& report) override;
  void wake() override { directory_.wake(); }
  [[nodiscard]] std::optional<Instant> next_wake() const override { return directory_.next_wake(); }

  [[nodiscard]] bool engages(PlayerId player) const override;
  void describe(PlayerId player, v1::Status& status) const override;
  void list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const override;
  void count(Census& census) const override {
    census.other += directory_.size() + creation_.size();
  }

 private:
  [[nodiscard]] RequestError serve_in(tournament::LiveTournament& tournament,
                                      const Request& request);
  void serve_from_storage(const std::string& id, const Request& request);
  [[nodiscard]] RequestError make_room_for_an_entry(PlayerId player, const std::string& id);

  // The pairing that a match belongs to, whose tournament is then stepped. Null if there is none.
  [[nodiscard]] tournament::LivePairing* wake_pairing(PlayerId player, const stored::Terms& terms);

  LobbyContext& lobby_;
  tournament::Directory directory_;
  tournament::Creation creation_{lobby_, directory_};
};

}  // namespace tilebout::server
