#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "server/core/base/deadlines.hpp"
#include "server/core/lobby/lobby_context.hpp"
#include "server/core/lobby/series_standing.hpp"
#include "server/core/organisers/followed_series.hpp"

namespace tilebout::server {

// Opens the matches of each series, one after another, until SeriesStanding says that it is over.
//
// A series is its row in `events` and its matches, and each match is stored with its place. So
// whenever the lobby dies, the next one derives the same score and opens the same next match. Only
// an end that no match shows, such as leaving, must be stored before it is announced.
class SeriesOrganiser final : public Organiser, public MatchOpener {
 public:
  SeriesOrganiser(LobbyContext& lobby, FollowedSeries& followers)
      : lobby_(lobby), followers_(followers) {}

  // A plan that asks for a series becomes its first match. Any other opens as it is.
  void open(Plan plan, Ticket ticket) override;

  void restore(const transactions::SavedLobby& saved) override;

  void cancel(const Cancellation& cancellation) override;
  void on_arrival(const OnlinePlayer& player) override { absences_.clear(player.id()); }
  void on_availability(PlayerId player) override;
  void on_planned(const Plan& plan) override;
  void on_opened(const StoredMatch& match) override;
  void on_report(const Report& report) override;
  void wake() override;
  [[nodiscard]] std::optional<Instant> next_wake() const override {
    return sooner(next_steps_.next(), absences_.next());
  }

  [[nodiscard]] bool engages(PlayerId player) const override;
  void describe(PlayerId player, v1::Status& status) const override;
  void count(Census& census) const override { census.other += running_.size() + playing_.size(); }

 private:
  struct Series {
    StoredEvent rows;
    SeriesStanding standing;
    std::uint32_t next_place = 0;
    bool opening = false;  // Its next match is being stored.
    bool closing = false;  // Its verdict is being stored, or has been.
    Instant pause_ends;
    Instant awaited_since;  // Since when its next match could open, had anybody come.

    [[nodiscard]] bool finished() const { return standing.shown.finished(); }
    [[nodiscard]] bool between_matches() const {
      return !finished() && !closing && !opening && !standing.has_live_match();
    }
  };

  using Shared = std::shared_ptr<Series>;

  [[nodiscard]] static Shared series_in(StoredEvent rows);
  [[nodiscard]] Shared find_playing(PlayerId player) const;
  [[nodiscard]] Shared find_running(const std::string& id) const;

  void take_up(const Shared& series);
  void update(const Shared& series);
  void take_next_step(const Shared& series);
  void end_early(const Shared& series, v1::SeriesEnd end, std::optional<Seat> winner,
                 const Ticket& ticket);

  LobbyContext& lobby_;
  FollowedSeries& followers_;
  std::unordered_map<std::string, Shared> running_;  // Until it is finished and has no live match.
  std::unordered_map<PlayerId, Shared> playing_;     // A finished one stays here to be shown.
  Deadlines<std::string> next_steps_;
  Deadlines<PlayerId> absences_;  // Of players whose series is finished.
};

}  // namespace tilebout::server
