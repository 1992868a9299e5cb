#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "server/core/attendee.hpp"

namespace tilebout::server {

// Who is to play whom, and how.
struct Pairing {
  BySeat<PlayerId> players;
  Rules rules;
  bool rated = false;
  std::uint32_t house_level = 0;
};

// A player does one of these at a time. Watching counts as idle: the session alone knows of it.
namespace doing {

struct Nothing {};

struct Seeking {};

struct Hosting {
  std::string code;
};

struct Joining {
  std::string code;
};

struct OfferingRematch {};

struct Playing {
  std::string match_id;
  Seat seat;
};

}  // namespace doing

using Activity = std::variant<doing::Nothing, doing::Seeking, doing::Hosting, doing::Joining,
                              doing::OfferingRematch, doing::Playing>;

// A player whom the lobby must remember: one who is connected, or has a code or a match.
struct Member {
  struct LastMatch {
    std::string id;
    Pairing pairing;
    Seat seat;

    [[nodiscard]] PlayerId opponent() const { return pairing.players[other(seat)]; }
  };

  Account account;                    // After a restart only the id, until the player is back.
  std::shared_ptr<Attendee> session;  // Null while away.
  Activity activity;
  std::optional<LastMatch> last;

  // Of the newest connection. Reads on its behalf are dropped once `connection` is let go.
  Origin origin;
  std::shared_ptr<const void> connection;

  bool showed_up = false;  // For the last match against a person.
  bool stood_up = false;   // In that match, and has had no other since.

  template <class Doing>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Doing>(activity);
  }

  // Null if the member is doing something else.
  template <class Doing>
  [[nodiscard]] const Doing* as() const {
    return std::get_if<Doing>(&activity);
  }

  void tell(const Announcement& announcement) const {
    if (session) session->tell(announcement);
  }
};

}  // namespace tilebout::server
