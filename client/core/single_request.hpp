#pragma once

#include "client/core/requests.hpp"

namespace tilebout::client {

// The request of a client that has no Status, because it asked for none or the server is of version
// 0.1.0. Such a player does one thing at a time, and nothing that is newer than 0.1.0 may be sent.
// A Status is derived from the other messages, so that callers need no second way. Not public.
class SingleRequest final : public Requests {
 public:
  [[nodiscard]] std::unique_ptr<Requests> clone() const override;
  std::optional<v1::Error> ask(const v1::ClientMessage& request) override;
  void connect() override { connected_ = true; }
  void disconnect() override;
  void carry_on(const std::string& unfinished) override;
  void hear(const v1::ServerMessage& message) override;
  Refused hear(const v1::Error& error) override;
  void seated(const v1::MatchFound& found, bool is_new) override;
  [[nodiscard]] std::string watch_asked() const override;
  void watch_answered() override;
  [[nodiscard]] std::vector<v1::ClientMessage> take_due() override;
  [[nodiscard]] std::vector<v1::ClientMessage> outstanding() const override;
  [[nodiscard]] bool settled() const override { return connected_ && !awaits_answer_; }
  [[nodiscard]] bool cancelling() const override { return false; }
  [[nodiscard]] View view() const override;

 private:
  void cancel(v1::Activity activity);
  void send(const v1::ClientMessage& message);
  void forget_request();

  std::optional<v1::ClientMessage> request_;
  std::string code_;
  std::string looked_at_;  // The server cannot be asked, so all that is known is the code.
  bool cancel_unanswered_ = false;
  bool awaits_answer_ = false;
  bool connected_ = false;

  std::string match_id_;
  v1::Status::Rematch rematch_;  // Of the last match in which the player had a seat.
  std::vector<v1::ClientMessage> due_;
};

}  // namespace tilebout::client
