#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "server/core/base/deadlines.hpp"
#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

// Lets the players of a match play again once both have offered to. The chance ends when either
// declines, plays somebody else, or stays away. It is not stored, and so ends with the lobby too.
class RematchOrganiser final : public Organiser {
 public:
  RematchOrganiser(LobbyContext& lobby, MatchOpener& opener) : lobby_(lobby), opener_(opener) {}

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.has_rematch();
  }

  [[nodiscard]] RequestError serve(const Request& request) override;
  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override;
  void on_departure(const OnlinePlayer& player) override;
  void on_availability(PlayerId player) override;
  void on_planned(const Plan& plan) override;
  void on_report(const Report& report) override;
  void wake() override;
  [[nodiscard]] std::optional<Instant> next_wake() const override { return absences_.next(); }

  void describe(PlayerId player, v1::Status& status) const override;
  void list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const override;
  void count(Census& census) const override { census.other += chances_.size(); }

 private:
  struct Chance {
    std::string match_id;
    Plan last;
    bool swaps_seats;
    BySeat<bool> offered;
  };

  // One player's view of a chance.
  struct Side {
    std::shared_ptr<Chance> chance;
    Seat seat;

    [[nodiscard]] bool& offered() const { return chance->offered[seat]; }
    [[nodiscard]] bool received() const { return chance->offered[other(seat)]; }
    [[nodiscard]] const Entrant& opponent() const { return chance->last.seats[other(seat)]; }
  };

  [[nodiscard]] const Side* find(PlayerId player) const;
  void withdraw_offer(PlayerId player);
  bool open_if_agreed(PlayerId player, const Ticket& ticket);
  void end_chance(PlayerId player);

  LobbyContext& lobby_;
  MatchOpener& opener_;
  std::unordered_map<PlayerId, Side> chances_;
  Deadlines<PlayerId> absences_;
};

}  // namespace tilebout::server
