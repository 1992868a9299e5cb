#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/client.hpp"
#include "client/core/mirror.hpp"

namespace tilebout::client {

// The requests that lead to a match.
namespace request {

[[nodiscard]] v1::ClientMessage seek(const v1::Rules& rules, std::uint32_t house_bot_level = 0);
[[nodiscard]] v1::ClientMessage challenge(const v1::Rules& rules);
[[nodiscard]] v1::ClientMessage join(const std::string& code);
[[nodiscard]] v1::ClientMessage rematch();
[[nodiscard]] v1::ClientMessage watch(const std::string& match_id);

// These need ClientOptions::wants_status. A `first_to` of 0 asks for a single match, not a series.
[[nodiscard]] v1::ClientMessage seek(const v1::Rules& rules, std::uint32_t house_bot_level,
                                     std::uint32_t first_to);
[[nodiscard]] v1::ClientMessage challenge(const v1::Rules& rules, std::uint32_t first_to);
[[nodiscard]] v1::ClientMessage look(const std::string& code);
[[nodiscard]] v1::ClientMessage follow(const std::string& series_id);
[[nodiscard]] v1::ClientMessage enter_tournament(const std::string& id);
[[nodiscard]] v1::ClientMessage leave_tournament(const std::string& id);
[[nodiscard]] v1::ClientMessage follow_tournament(const std::string& id);

}  // namespace request

class Requests;

// The protocol's chores, for a person's client and a bot's alike. It answers a pairing with fresh
// entropy, numbers the moves, keeps the mirror, and after a reconnection picks up the match or the
// request where it was. It does no I/O: notices go in, and messages come out.
class Participant {
 public:
  using Send = std::function<void(const v1::ClientMessage&)>;

  explicit Participant(Send send);

  // Throws Failure on Disconnected, and when the server's messages make no sense.
  void handle(const Notice& notice, Instant now);

  // Sent now or once connected, and again after each reconnection until it has an answer.
  void ask(const v1::ClientMessage& request);

  // Ends all that the player waits for or watches, or only one thing. Sent as a request is.
  void cancel();
  void cancel(v1::Activity only);

  // Does nothing unless the player has a seat in a match that is in play.
  void move(Direction direction);

  // Sent now, and again after each reconnection until the match has ended.
  void resign();

  // Absent until the first Welcome.
  [[nodiscard]] const std::optional<v1::Player>& player() const { return player_; }
  [[nodiscard]] const std::optional<Reconnecting>& reconnecting() const { return reconnecting_; }

  // The last Status that was heard. Where the server sends none, one is derived from its other
  // messages: that has no series, and of an invitation only the code.
  [[nodiscard]] const v1::Status& status() const { return status_; }

  // The same, as it will be if the unanswered requests are granted. This is the one to draw.
  [[nodiscard]] const v1::Status& expected_status() const { return expected_status_; }

  // The last that was heard of a tournament that is followed.
  [[nodiscard]] const std::optional<v1::Tournament>& tournament() const { return tournament_; }

  // Connected, and with no request unanswered.
  [[nodiscard]] bool settled() const;

  // The request that is waiting for a match, and the code of a challenge.
  [[nodiscard]] const std::optional<v1::ClientMessage>& request() const { return request_; }
  [[nodiscard]] const std::string& code() const { return code_; }

  // Why the last request, or move, was refused. Cleared by the next.
  [[nodiscard]] const std::optional<v1::Error>& refusal() const { return refusal_; }

  // The match at hand. One that has ended stays until there is another.
  [[nodiscard]] const std::optional<Mirror>& match() const { return match_; }
  [[nodiscard]] bool in_match() const { return match_ && !match_->result(); }
  [[nodiscard]] bool rematch_offered() const { return expected_status_.rematch().received(); }
  [[nodiscard]] bool resigning() const { return resigned_ && in_match(); }
  [[nodiscard]] std::size_t unanswered_moves() const { return unanswered_.size(); }

  // The match at hand crossed with a cancel, so the player is not ready until that is answered. If
  // the match came of what was cancelled, it is aborted, with the player's seat in
  // `no_start.withdrew`.
  [[nodiscard]] bool withholds_ready() const { return ready_due_ && in_match(); }

  // The id of a match that the server set aside before it could show it. Cleared by the next match.
  [[nodiscard]] const std::optional<std::string>& set_aside() const { return set_aside_; }

 private:
  // Copies what it points to, so that a Participant can be copied.
  struct OwnedRequests {
    OwnedRequests();
    OwnedRequests(const OwnedRequests& other);
    OwnedRequests(OwnedRequests&& other) noexcept;
    OwnedRequests& operator=(OwnedRequests other) noexcept;
    ~OwnedRequests();

    Requests* operator->() const { return pointer.get(); }

    std::unique_ptr<Requests> pointer;
  };

  void on_message(const v1::ServerMessage& message, Instant now);
  void on_welcome(const v1::Welcome& welcome);
  void lose_touch();
  [[nodiscard]] bool fetches_result() const;
  void carry_on();
  void on_match_ended(const v1::ServerMessage& message, Instant now);
  void on_match_found(const v1::MatchFound& found);
  void on_error(const v1::Error& error);
  void open_mirror(const v1::MatchInfo& info, std::optional<Seat> seat);
  void update_mirror(const v1::ServerMessage& message, Instant now);
  void catch_up();

  Send send_;
  OwnedRequests requests_;
  bool has_status_ = true;  // Until a Welcome says otherwise.
  v1::Status status_;
  v1::Status expected_status_;
  std::optional<v1::Tournament> tournament_;
  std::optional<v1::Player> player_;
  std::optional<Reconnecting> reconnecting_;
  std::optional<v1::ClientMessage> request_;
  std::string code_;
  std::optional<v1::Error> refusal_;
  std::optional<Mirror> match_;
  std::string inherited_match_;  // One that an earlier run of the program may have readied.
  std::optional<std::string> set_aside_;
  std::string entropy_;
  bool ready_due_ = false;
  bool resigned_ = false;
  bool resyncing_ = false;
  std::uint32_t last_move_id_ = 0;
  std::vector<std::uint32_t> unanswered_;
};

}  // namespace tilebout::client
