#pragma once

#include <chrono>
#include <string>
#include <unordered_map>

#include "server/core/lobby/lobby_context.hpp"
#include "server/core/organisers/queue/matchmaker.hpp"

namespace tilebout::server {

// Pairs strangers who seek the same rules, and makes those wait who walk away from an opponent. A
// seek ends with its connection.
class QueueOrganiser final : public Organiser {
 public:
  static constexpr std::chrono::seconds first_wait_of_a_dodger{5};

  explicit QueueOrganiser(LobbyContext& lobby);

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.has_seek() && request.seek().house_bot_level() == 0;
  }

  [[nodiscard]] RequestError serve(const Request& request) override;
  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override { end_seek(player.id()); }
  void on_departure(const OnlinePlayer& player) override;
  void on_availability(PlayerId player) override;
  void on_planned(const Plan& plan) override;
  void on_report(const Report& report) override;
  void wake() override;
  [[nodiscard]] std::optional<Instant> next_wake() const override {
    return matchmaker_.next_pair_at();
  }

  void describe(PlayerId player, v1::Status& status) const override;
  void list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const override;
  void count(Census& census) const override;

 private:
  struct Seek {
    Rules rules;
    bool queued = false;  // Not until its player has caught up.
  };

  // Of a connected player's last match against a person.
  struct Attendance {
    bool showed_up = false;
    bool stood_up = false;  // And the player has had no other match since.
  };

  void end_seek(PlayerId player);
  [[nodiscard]] Seeker seeker_for(const OnlinePlayer& player, const Rules& rules) const;
  [[nodiscard]] std::string group_of(PlayerId player, const Origin& origin) const;

  LobbyContext& lobby_;
  Matchmaker matchmaker_;
  Dodges<PlayerId> dodges_{first_wait_of_a_dodger};
  std::unordered_map<PlayerId, Seek> seeks_;
  std::unordered_map<PlayerId, Attendance> attendance_;
};

}  // namespace tilebout::server
