#pragma once

#include <chrono>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/lobby/lobby_context.hpp"
#include "server/core/organisers/queue/calls.hpp"
#include "server/core/organisers/queue/matchmaker.hpp"

namespace tilebout::server {

// Pairs strangers who seek the same rules, and makes those wait who walk away from an opponent. A
// seek ends with its connection.
//
// A seeker may play the house meanwhile. Once paired, both players are called: that match is called
// off, and theirs opens when it has ended. If a call falls through, whoever still seeks is back in
// the queue with the wait that they had.
//
// A named bot may ask for a rated match against the house instead, if nobody comes.
class QueueOrganiser final : public Organiser {
 public:
  static constexpr std::chrono::seconds first_wait_of_a_dodger{5};
  static constexpr std::chrono::seconds wait_before_the_house{10};

  explicit QueueOrganiser(LobbyContext& lobby);

  [[nodiscard]] bool handles(const v1::ClientMessage& request) const override {
    return request.has_seek() && request.seek().house_bot_level() == 0;
  }

  [[nodiscard]] RequestError serve(const Request& request) override;
  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override { walk_away(player); }
  void on_departure(const OnlinePlayer& player) override;
  void on_availability(PlayerId player) override;
  void on_planned(const Plan& plan) override;
  void on_report(const Report& report) override;
  void wake() override;
  [[nodiscard]] std::optional<Instant> next_wake() const override {
    return sooner(sooner(matchmaker_.next_pair_at(), calls_.next_deadline()), house_due_.next());
  }

  [[nodiscard]] bool engages(PlayerId player) const override {
    return calls_.of(player) != nullptr;
  }
  void describe(PlayerId player, v1::Status& status) const override;
  void list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const override;
  void count(Census& census) const override;

 private:
  struct Seek {
    std::vector<Rules> rules;  // The favourite first.
    bool bot = false;
    bool or_house = false;
    std::optional<Instant> since;  // Absent until its player has caught up.
  };

  // Of a connected player's last match against a person.
  struct Attendance {
    bool showed_up = false;
    bool stood_up = false;  // And the player has had no other match since.
  };

  [[nodiscard]] RequestError refusal_to_seek(const OnlinePlayer& player) const;
  void end_seek(PlayerId player);
  void walk_away(const OnlinePlayer& player);
  void note_dodge(PlayerId player, const Origin& origin);

  [[nodiscard]] bool can_be_paired(PlayerId player) const;
  [[nodiscard]] bool has_a_match(const Matchmaker::Pair& pair) const;
  void call(const Matchmaker::Pair& pair);
  void send_back(const Matchmaker::Pair& pair);
  void open(const Matchmaker::Pair& pair);
  void open_against_the_house(PlayerId player);

  [[nodiscard]] Seeker seeker_for(const OnlinePlayer& player, const Seek& seek) const;
  [[nodiscard]] std::string group_of(PlayerId player, const Origin& origin) const;

  LobbyContext& lobby_;
  Matchmaker matchmaker_;
  Calls calls_;
  Deadlines<PlayerId> house_due_;  // For each seek with `or_house`.
  Dodges<PlayerId> dodges_{first_wait_of_a_dodger};
  std::unordered_map<PlayerId, Seek> seeks_;
  std::unordered_map<PlayerId, Attendance> attendance_;
};

}  // namespace tilebout::server
