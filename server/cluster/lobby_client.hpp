#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/room_client.hpp"

namespace tilebout::server::cluster {

// What this node's sessions take for the lobby.
//
// Invariant: when the lobby moves, no connected client is left waiting for something that the new
// lobby has not heard of. All that a lobby holds for a client is of one of three kinds:
//
//   1. It is stored, and the new lobby loads it.
//   2. It is a request that is not reported as served, which happens only once its effects are
//      stored. It is kept here, and sent again.
//   3. It lives in the lobby's memory, as a seek does. The lobby lists such things as standing
//      requests, which are kept here and sent again without being understood.
//
// Where that cannot be made good, the connection is closed, and the client asks again by itself.
class LobbyClient {
 public:
  LobbyClient(NodeContext& node, RoomClient& rooms) : node_(node), rooms_(rooms) {}

  void on(LobbyMessage& message);
  void on_message_from_lobby(NodeMessage& message);
  void lobby_moved();

  [[nodiscard]] std::size_t size() const { return sessions_.size(); }

 private:
  struct Unserved {
    std::optional<v1::ClientMessage> request;  // Absent for an arrival.
    Ticket ticket;
    bool repeated = false;  // An earlier lobby may have served it.
  };

  struct SessionState {
    std::shared_ptr<SessionHandle> session;
    pb::Arrival arrival;
    std::optional<std::string> token;  // Until the welcome. It never leaves this node.
    std::deque<Unserved> unserved;
    std::optional<pb::Standing> standing;  // Absent from a lobby of release 1.
    bool caught_up = false;

    // What the client has been told.
    bool told_to_wait = false;
    bool told_a_code = false;       // By the last Waiting.
    bool code_in_doubt = false;     // The lobby has moved since, and the client has no status.
    bool promised_a_match = false;  // By its welcome, and not yet admitted to it.
    std::uint32_t answered = 0;

    // Both are held back until the last match's result, and a status also while requests are
    // repeated.
    std::optional<v1::Status> status;
    std::optional<NodeMessage> admission;

    std::uint64_t stay = 0;

    [[nodiscard]] bool repeating() const { return !unserved.empty() && unserved.front().repeated; }
  };

  void arrive(to_lobby::Arrival& arrival);
  void depart(const to_lobby::Departure& departure);
  void request(to_lobby::Request& request);
  [[nodiscard]] std::optional<v1::Error> refusal_of(v1::ClientMessage& request,
                                                    const SessionState& state) const;
  void send_oldest(std::uint64_t number);
  static void queue_repeats(SessionState& state);

  void admit(std::uint64_t number, const NodeMessage& admission);
  void on_match_ended(std::uint64_t number, const pb::Rating* rating);
  void pass_on(SessionState& state, v1::ServerMessage& message) const;
  static void pass_on_welcome(SessionState& state, v1::ServerMessage& message);
  void release_status(SessionState& state) const;

  NodeContext& node_;
  RoomClient& rooms_;
  std::uint64_t last_number_ = 0;
  std::unordered_map<std::uint64_t, SessionState> sessions_;
  std::unordered_map<const SessionHandle*, std::uint64_t> numbers_;
};

}  // namespace tilebout::server::cluster
