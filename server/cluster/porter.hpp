#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/cluster/usher.hpp"

namespace tilebout::server::cluster {

// What this node's sessions take for the lobby. It remembers what each has asked, so that when the
// lobby moves, the new one can be told all of it without the clients' help.
class Porter {
 public:
  Porter(Office& office, Usher& usher) : office_(office), usher_(usher) {}

  void on(LobbyMessage& message);
  void on_word_from_lobby(Letter& letter);
  void lobby_moved();

  [[nodiscard]] std::size_t size() const { return visitors_.size(); }

 private:
  struct Asked {
    std::optional<v1::ClientMessage> request;  // Absent for an arrival.
    Ticket ticket;
    bool again = false;  // An earlier lobby may have served it.
  };

  // What the client has been told to wait for.
  struct Wait {
    std::optional<v1::ClientMessage> request;  // Absent if it was made on an earlier connection.
    bool in_doubt = false;                     // The lobby has moved, and may not know of it.
  };

  struct Visitor {
    std::shared_ptr<Attendee> session;
    post::Arrival arrival;
    std::optional<std::string> token;  // Until the welcome. It never leaves this node.
    std::deque<Asked> unserved;
    std::optional<Wait> wait;
    std::uint64_t stay = 0;
  };

  void arrive(to_lobby::Arrival& arrival);
  void depart(const to_lobby::Departure& departure);
  void request(to_lobby::Request& request);
  void send_oldest(std::uint64_t number);
  void note_served(std::uint64_t number, Visitor& visitor);
  static void note_waiting(Visitor& visitor);
  static void pass_on(Visitor& visitor, v1::ServerMessage& message);
  void note_rating(std::uint64_t number, const post::Rating& rating);

  Office& office_;
  Usher& usher_;
  std::uint64_t last_visitor_ = 0;
  std::unordered_map<std::uint64_t, Visitor> visitors_;
  std::unordered_map<const Attendee*, std::uint64_t> numbers_;
};

}  // namespace tilebout::server::cluster
