#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

// Keeps a series in the status of those who follow it, whichever organiser runs it.
class FollowedSeries final : public Organiser {
 public:
  explicit FollowedSeries(LobbyContext& lobby) : lobby_(lobby) {}

  // Call this after each change of a series, the last included.
  void show(const v1::Series& series, Instant next_match_at);

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.has_follow();
  }

  [[nodiscard]] RequestError serve(const Request& request) override;
  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override { unfollow(player.id()); }
  void on_departure(const OnlinePlayer& player) override { unfollow(player.id()); }

  void describe(PlayerId player, v1::Status& status) const override;
  void list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const override;
  void count(Census& census) const override { census.other += shown_.size() + following_.size(); }

 private:
  struct Shown {
    v1::Series series;
    Instant next_match_at;
    bool running = false;
    std::set<PlayerId> followers;
  };

  // `read` stands in for a series that no organiser is running.
  void follow(PlayerId player, const v1::Series& read);
  void unfollow(PlayerId player);
  void forget_if_idle(const std::string& id);

  LobbyContext& lobby_;
  std::unordered_map<std::string, Shown> shown_;  // While it is running or followed.
  std::unordered_map<PlayerId, std::string> following_;
};

}  // namespace tilebout::server
