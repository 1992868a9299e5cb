#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/core/lobby/online_players.hpp"
#include "server/core/lobby/plan.hpp"
#include "server/core/storage/store_reader.hpp"

namespace tilebout::server {

struct Request {
  OnlinePlayer& player;
  const v1::ClientMessage& message;

  // All work on the request's behalf keeps a copy. So the request counts as unanswered, and is
  // repeated to the next lobby, until its effects would outlive this one.
  Ticket ticket;
};

// Nothing when the request went through.
using RequestError = std::optional<v1::Error>;

// The player ends one activity, by a Cancel or by turning to another.
struct Cancellation {
  PlayerId player;
  v1::Activity activity;
  Ticket ticket;
  std::string subject;
  bool replaced = false;  // By another wait or by a match, which need not be the player's doing.

  [[nodiscard]] bool covers(const std::string& code_or_id) const {
    return subject.empty() || subject == code_or_id;
  }
};

// How much the lobby holds in memory.
struct Census {
  std::size_t players = 0;  // Who are connected.
  std::size_t matches = 0;
  std::size_t seekers = 0;
  std::size_t challenges = 0;
  std::size_t other = 0;

  friend bool operator==(const Census&, const Census&) = default;
};

// One way of putting players into matches. It runs on the lobby's strand, keeps its own state by
// player id, and acts through the LobbyContext. It overrides only the calls that it needs.
//
// It opens matches only in `serve`, `on_availability` and `wake`. Opening one calls `cancel` and
// `on_planned` on every organiser, itself included, so its state must be in order by then.
class Organiser {
 public:
  virtual ~Organiser() = default;

  // First of all, with the live matches already restored.
  virtual void restore(const transactions::SavedLobby& /*saved*/) {}

  // A request is checked in full before it changes anything.
  [[nodiscard]] virtual bool handles(const v1::ClientMessage& /*request*/) const { return false; }
  [[nodiscard]] virtual RequestError serve(const Request& /*request*/) {
    return unknown_request_error();
  }
  virtual void cancel(const Cancellation& /*cancellation*/) {}

  // A connection that replaces another is an arrival with no departure before it.
  virtual void on_arrival(const OnlinePlayer& /*player*/) {}
  virtual void on_departure(const OnlinePlayer& /*player*/) {}
  virtual void on_revocation(const Revocation& /*revocation*/) {}

  // Only for a name that is shown elsewhere than in a status. It may be a repeat.
  virtual void on_renaming(const Renaming& /*renaming*/) {}

  // The player may have become free, busy or away.
  virtual void on_availability(PlayerId /*player*/) {}

  // Of every match, whoever planned it: when it is handed in, when it is stored, and at its end.
  virtual void on_planned(const Plan& /*plan*/) {}
  virtual void on_opened(const StoredMatch& /*match*/) {}
  virtual void on_report(const Report& /*report*/) {}

  // Called after each of the lobby's messages too.
  virtual void wake() {}
  [[nodiscard]] virtual std::optional<Instant> next_wake() const { return std::nullopt; }

  // Whether the player's next match is this organiser's to open.
  [[nodiscard]] virtual bool engages(PlayerId /*player*/) const { return false; }

  // Its part of the player's status, and the requests that would restore what it has not stored.
  virtual void describe(PlayerId /*player*/, v1::Status& /*status*/) const {}
  virtual void list_standing(PlayerId /*player*/, std::vector<v1::ClientMessage>& /*list*/) const {}

  virtual void count(Census& /*census*/) const {}
};

}  // namespace tilebout::server
