#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/core/organisers/tournament/entries.hpp"
#include "server/core/organisers/tournament/scheduler.hpp"

namespace tilebout::server::tournament {

// One tournament that the lobby has in memory: until a minute after its end. It joins the parts,
// serves the requests, and stores what they have changed.
class LiveTournament final : public std::enable_shared_from_this<LiveTournament> {
 public:
  // `wake` asks for a `step`. The tournament must not be damaged.
  LiveTournament(LobbyContext& lobby, FollowedSeries& followed_series, StoredTournament tournament,
                 std::function<bool(PlayerId)> is_in_another_event, std::function<void()> wake);

  // Does what is due, and returns when more will be.
  [[nodiscard]] std::optional<Instant> step();

  // Whether it is over, and all that follows from that is done.
  [[nodiscard]] bool can_be_forgotten() const;

  // Each keeps the ticket until its effect is stored.
  [[nodiscard]] RequestError enter(const Request& request);
  void leave(const Request& request);
  [[nodiscard]] RequestError manage(const Request& request);
  void concede_series(const Cancellation& cancellation);

  void obey(const Revocation& order);
  void rename(PlayerId player, const std::string& name);
  void on_availability(PlayerId player);

  // Asks for a step, and in it for one of the player's pairing.
  void wake_for(PlayerId player);

  // The player has another match now.
  void forget_series(PlayerId player);

  [[nodiscard]] const StoredTournament& draft() const { return context_.record.draft(); }
  [[nodiscard]] const StoredTournament& stored() const { return context_.record.stored(); }
  [[nodiscard]] Pairings& pairings() { return pairings_; }
  [[nodiscard]] Feed& feed() { return feed_; }

  // Null if the player has none.
  [[nodiscard]] LivePairing* pairing_of(PlayerId player);

  // For a player who has entered. Whether they have taken that back, have withdrawn or nothing more
  // to play.
  [[nodiscard]] bool has_nothing_for(PlayerId player) const;

  void describe(PlayerId player, v1::Status& status) const;

 private:
  [[nodiscard]] RequestError act(const v1::ManageTournament& order);
  void changed_by(const Ticket& ticket);
  void pair_elsewhere(std::function<Next()> work);
  void write();
  void on_written(const TournamentChange& change, bool is_stored);

  // Makes a callback for any thread that carries on here, and is followed by a step.
  template <class Then>
  [[nodiscard]] auto then_step(const Then& then) {
    return context_.lobby.on_strand([weak = weak_from_this(), then](auto value) {
      const auto self = weak.lock();
      if (!self) return;
      then(std::move(value));
      self->wake_();
    });
  }

  TournamentContext context_;
  std::function<void()> wake_;
  Pairings pairings_{context_};
  Feed feed_{context_, pairings_};
  Entries entries_{context_, pairings_, feed_};
  BestRuns best_runs_{context_, wake_};
  Scheduler scheduler_;

  std::optional<Instant> write_from_ = Instant::min();  // Absent during a write.
  std::optional<Instant> forget_at_;
};

}  // namespace tilebout::server::tournament
