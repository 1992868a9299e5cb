#pragma once

#include "client/core/requests.hpp"

namespace tilebout::client {

// The requests of a client that has a Status. The server says what stands, so this keeps only what
// is unanswered. Each request drops those that it makes pointless, so there is never more than one
// of each kind, but for a match against the house behind a seek, one Cancel for each activity, one
// Decline for each code, and one entry or withdrawal for each tournament. Not public.
class StatusRequests final : public Requests {
 public:
  [[nodiscard]] std::unique_ptr<Requests> clone() const override;
  std::optional<v1::Error> ask(const v1::ClientMessage& request) override;
  void connect() override;
  void disconnect() override;
  void carry_on(const std::string& unfinished) override;
  void hear(const v1::ServerMessage& message) override;
  Refused hear(const v1::Error& error) override;
  void seated(const v1::MatchFound& found, bool is_new) override;
  [[nodiscard]] std::string watch_asked() const override;
  void watch_answered() override;
  [[nodiscard]] std::vector<v1::ClientMessage> take_due() override;
  [[nodiscard]] std::vector<v1::ClientMessage> outstanding() const override;
  [[nodiscard]] bool settled() const override;
  [[nodiscard]] bool cancelling() const override;
  [[nodiscard]] View view() const override;

 private:
  enum class Link : std::uint8_t { down, awaiting_status, catching_up, up };

  void queue(v1::ClientMessage request);
  [[nodiscard]] v1::Status expected() const;
  [[nodiscard]] v1::ClientMessage request_for(const v1::Status::Seek& seek) const;

  // Oldest first. Those that were sent on this connection have a `request_id`.
  std::vector<v1::ClientMessage> unanswered_;

  v1::Status heard_;
  v1::Status standing_;  // `heard_`, less what a match or a lost connection has ended since.
  std::optional<v1::ClientMessage> served_seek_;  // As the caller worded it.
  std::string followed_tournament_;               // The Status does not name it.
  Link link_ = Link::down;

  // The Welcome named a match. The requests that a match refuses wait to see whether it is there.
  bool match_announced_ = false;

  // Ids go on rising across connections, so a late answer is never taken for that of a new request.
  std::uint32_t last_id_ = 0;
  std::uint32_t last_answered_id_ = 0;
};

}  // namespace tilebout::client
