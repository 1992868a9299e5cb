#include "client/core/single_request.hpp"

#include <utility>

#include "client/core/participant.hpp"

namespace tilebout::client {
namespace {

v1::ClientMessage plain_cancel() {
  v1::ClientMessage message;
  message.mutable_cancel();
  return message;
}

v1::Error too_old_for(const std::string& feature) {
  v1::Error error;
  error.set_code(v1::ERROR_CODE_BAD_MESSAGE);
  error.set_message("this server is too old for " + feature +
                    ", or the client asked for no status");
  return error;
}

}  // namespace

std::unique_ptr<Requests> SingleRequest::clone() const {
  return std::make_unique<SingleRequest>(*this);
}

std::optional<v1::Error> SingleRequest::ask(const v1::ClientMessage& request) {
  if (is_about_a_tournament(request)) return too_old_for("tournaments");
  if (request.has_follow() || request.seek().has_first_to() || request.challenge().has_first_to()) {
    return too_old_for("a series");
  }
  if (!request.seek().also().empty()) return too_old_for("a seek in several modes");
  if (request.challenge().has_opponent() || request.has_decline() ||
      request.has_set_preferences()) {
    return too_old_for("challenges by name");
  }
  if (request.has_cancel()) {
    cancel(request.cancel().only());
  } else if (request.has_look()) {
    looked_at_ = request.look().code();
  } else {
    forget_request();
    request_ = request;
    // Such a server keeps no seek beside a match, so the house is played in its place.
    if (request.has_seek()) request_->mutable_seek()->clear_meanwhile();
    send(*request_);
  }
  return std::nullopt;
}

// The server's Cancel ends whatever the player does, so it is sent only if that is what is meant.
void SingleRequest::cancel(v1::Activity activity) {
  if (activity == v1::ACTIVITY_INVITATION) looked_at_.clear();
  const v1::ClientMessage unasked = code_.empty() ? request::watch({}) : request::challenge({});
  if (activity != v1::ACTIVITY_UNSPECIFIED && !ends(activity, request_.value_or(unasked))) return;
  forget_request();
  cancel_unanswered_ = true;
  send(plain_cancel());
}

void SingleRequest::send(const v1::ClientMessage& message) {
  awaits_answer_ = true;
  if (connected_) due_.push_back(message);
}

void SingleRequest::forget_request() {
  request_.reset();
  code_.clear();
  looked_at_.clear();
  cancel_unanswered_ = awaits_answer_ = false;
}

// Such a server forgets the last match with the connection.
void SingleRequest::disconnect() {
  connected_ = false;
  if (match_id_.empty()) rematch_.Clear();
  rematch_.set_received(false);
}

void SingleRequest::carry_on(const std::string& unfinished) {
  if (!std::exchange(match_id_, {}).empty()) rematch_.Clear();
  if (!unfinished.empty()) {
    due_.push_back(request::watch(unfinished));
  } else if (request_ && request_->has_challenge() && !code_.empty()) {
    // If the code outlived the connection, it comes again before the answer to this.
    code_.clear();
    v1::ClientMessage ping;
    ping.mutable_ping();
    send(ping);
  } else if (request_ || cancel_unanswered_) {
    send(request_.value_or(plain_cancel()));
  }
}

void SingleRequest::hear(const v1::ServerMessage& message) {
  if (message.has_waiting() && !cancel_unanswered_) {
    code_ = message.waiting().code();
    awaits_answer_ = false;
  }
  if (message.has_cancelled() && std::exchange(cancel_unanswered_, false)) awaits_answer_ = false;
  if (message.has_rematch_offered()) rematch_.set_received(true);
  if (message.has_match_ended() && message.match_ended().match_id() == match_id_) match_id_.clear();
  if (message.has_pong() && request_ && request_->has_challenge() && code_.empty()) send(*request_);
}

// The server does not say which request it refuses, so any refusal may be that of a Watch.
Requests::Refused SingleRequest::hear(const v1::Error& error) {
  if (error.code() == v1::ERROR_CODE_OUT_OF_ORDER) return Refused::nothing;
  awaits_answer_ = false;
  if (error.code() == v1::ERROR_CODE_IN_MATCH) return Refused::nothing;
  if (request_ && request_->has_rematch()) rematch_.set_received(false);
  request_.reset();
  cancel_unanswered_ = false;
  return Refused::watch;
}

void SingleRequest::seated(const v1::MatchFound& found, bool is_new) {
  match_id_ = found.match().id();
  if (is_new) forget_request();
  cancel_unanswered_ = awaits_answer_ = false;
  rematch_.Clear();
  rematch_.set_match_id(match_id_);
  rematch_.set_seat(found.seat());
  *rematch_.mutable_opponent() = found.match().players(found.seat() == 0 ? 1 : 0);
}

std::string SingleRequest::watch_asked() const {
  return request_ ? request_->watch().match_id() : "";
}

void SingleRequest::watch_answered() {
  forget_request();
  rematch_.set_received(false);
}

std::vector<v1::ClientMessage> SingleRequest::take_due() { return std::exchange(due_, {}); }

std::vector<v1::ClientMessage> SingleRequest::outstanding() const {
  std::vector<v1::ClientMessage> all;
  if (request_ || cancel_unanswered_) all.push_back(request_.value_or(plain_cancel()));
  if (!looked_at_.empty()) all.push_back(request::look(looked_at_));
  return all;
}

Requests::View SingleRequest::view() const {
  v1::Status status;
  status.set_match_id(match_id_);
  if (match_id_.empty() && (rematch_.has_opponent() || rematch_.received())) {
    *status.mutable_rematch() = rematch_;
  }
  if (request_) anticipate(status, *request_);
  if (status.has_challenge()) status.mutable_challenge()->set_code(code_);
  if (!looked_at_.empty()) anticipate(status, request::look(looked_at_));
  return {status, status, request_, code_};
}

}  // namespace tilebout::client
