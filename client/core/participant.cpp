#include "client/core/participant.hpp"

#include "client/core/failure.hpp"
#include "client/core/random_bytes.hpp"
#include "proto/convert.hpp"

namespace tilebout::client {
namespace {

// A message whose body has no fields set.
template <class Body>
v1::ClientMessage bare(Body* (v1::ClientMessage::*body)()) {
  v1::ClientMessage message;
  (message.*body)();
  return message;
}

Failure nonsense(const wire::Malformed& malformed) {
  return Failure{"the server makes no sense: " + malformed.cause};
}

}  // namespace

namespace request {

v1::ClientMessage seek(const v1::Rules& rules, std::uint32_t house_bot_level) {
  v1::ClientMessage message;
  *message.mutable_seek()->mutable_rules() = rules;
  message.mutable_seek()->set_house_bot_level(house_bot_level);
  return message;
}

v1::ClientMessage challenge(const v1::Rules& rules) {
  v1::ClientMessage message;
  *message.mutable_challenge()->mutable_rules() = rules;
  return message;
}

v1::ClientMessage join(const std::string& code) {
  v1::ClientMessage message;
  message.mutable_join()->set_code(code);
  return message;
}

v1::ClientMessage rematch() { return bare(&v1::ClientMessage::mutable_rematch); }

v1::ClientMessage watch(const std::string& match_id) {
  v1::ClientMessage message;
  message.mutable_watch()->set_match_id(match_id);
  return message;
}

}  // namespace request

void Participant::handle(const Notice& notice, Instant now) {
  if (const auto* message = std::get_if<v1::ServerMessage>(&notice))
    return on_message(*message, now);
  if (const auto* last = std::get_if<Disconnected>(&notice)) throw Failure{last->cause};
  reconnecting_ = std::get<Reconnecting>(notice);
  rematch_offered_ = false;
  unanswered_.clear();
  if (match_) match_->lose_touch();
}

void Participant::ask(const v1::ClientMessage& request) {
  if (in_match() && !match_->seat()) match_.reset();
  request_ = request;
  code_.clear();
  refusal_.reset();
  if (player_ && !reconnecting_) send_(request);
}

void Participant::cancel() {
  ask(bare(&v1::ClientMessage::mutable_cancel));
  request_.reset();
}

void Participant::move(Direction direction) {
  if (!match_ || !match_->seat() || !match_->in_play()) return;
  last_move_id_ = std::max(last_move_id_, match_->last_move_id()) + 1;
  v1::ClientMessage message;
  message.mutable_move()->set_id(last_move_id_);
  message.mutable_move()->set_direction(wire::to_wire(direction));
  unanswered_.push_back(last_move_id_);
  refusal_.reset();
  send_(message);
}

void Participant::resign() {
  if (in_match() && match_->seat()) send_(bare(&v1::ClientMessage::mutable_resign));
}

void Participant::on_message(const v1::ServerMessage& message, Instant now) {
  switch (message.body_case()) {
    case v1::ServerMessage::kWelcome: return on_welcome(message.welcome());
    case v1::ServerMessage::kMatchFound: return on_match_found(message.match_found());
    case v1::ServerMessage::kError: return on_error(message.error());
    case v1::ServerMessage::kWaiting: code_ = message.waiting().code(); return;
    case v1::ServerMessage::kRematchOffered: rematch_offered_ = true; return;
    case v1::ServerMessage::kMoveRejected:
      std::erase(unanswered_, message.move_rejected().id());
      return;
    case v1::ServerMessage::kPong:
      if (request_ && request_->has_challenge() && code_.empty()) send_(*request_);
      return;
    case v1::ServerMessage::kHold:
    case v1::ServerMessage::kSnapshot:
    case v1::ServerMessage::kDelta:
    case v1::ServerMessage::kPresence: return update_mirror(message, now);
    case v1::ServerMessage::kMatchEnded: return on_match_ended(message, now);
    case v1::ServerMessage::kStatus:
    case v1::ServerMessage::kCancelled:
    case v1::ServerMessage::BODY_NOT_SET: return;  // A kind from a later release.
  }
}

void Participant::on_welcome(const v1::Welcome& welcome) {
  if (!player_) inherited_match_ = welcome.match_id();
  player_ = welcome.player();
  reconnecting_.reset();
  resyncing_ = false;
  if (welcome.match_id().empty()) carry_on();
}

// The server has no match for this player, and may have forgotten the request.
void Participant::carry_on() {
  if (in_match()) {
    // It is being watched, or it ended while we were away.
    send_(request::watch(match_->info().id()));
  } else if (request_ && request_->has_challenge() && !code_.empty()) {
    // If the code outlived the connection, it comes again before the answer to this.
    code_.clear();
    send_(bare(&v1::ClientMessage::mutable_ping));
  } else if (request_) {
    send_(*request_);
  }
}

// A match that is set aside may end without ever having been shown.
void Participant::on_match_ended(const v1::ServerMessage& message, Instant now) {
  const std::string& id = message.match_ended().match_id();
  const bool shown = match_ && match_->info().id() == id;
  if (shown || !is_set_aside(message.match_ended().result())) return update_mirror(message, now);
  if (request_ && request_->watch().match_id() == id) {
    refusal_.emplace().set_code(v1::ERROR_CODE_NOT_FOUND);
    refusal_->set_message("the server set that match aside as damaged");
    request_.reset();
    return;
  }
  if (std::exchange(set_aside_, id) != id) carry_on();
}

void Participant::on_match_found(const v1::MatchFound& found) {
  if (!match_ || match_->info().id() != found.match().id()) {
    open_mirror(found.match(), wire::seat_from(found.seat()).value_or(Seat::first));
    entropy_ = random_bytes(max_entropy_bytes);
    if (found.match().id() != inherited_match_) match_->note_own_entropy(entropy_);
  }
  v1::ClientMessage ready;
  ready.mutable_ready()->set_entropy(entropy_);
  send_(ready);
}

void Participant::on_error(const v1::Error& error) {
  // These two only say that a message crossed with the start or the end of a match.
  if (error.code() == v1::ERROR_CODE_IN_MATCH || error.code() == v1::ERROR_CODE_OUT_OF_ORDER)
    return;
  refusal_ = error;
  if (error.move_id() != 0) {
    std::erase(unanswered_, error.move_id());
    return;
  }
  if (request_ && request_->has_rematch()) rematch_offered_ = false;
  if (in_match() && error.code() == v1::ERROR_CODE_NOT_FOUND) match_.reset();
  request_.reset();
}

void Participant::open_mirror(const v1::MatchInfo& info, std::optional<Seat> seat) {
  auto mirror = Mirror::open(info, seat);
  if (!mirror) throw nonsense(mirror.error());
  match_ = std::move(*mirror);
  set_aside_.reset();
  request_.reset();
  code_.clear();
  refusal_.reset();
  rematch_offered_ = resyncing_ = false;
  last_move_id_ = 0;
  unanswered_.clear();
}

void Participant::update_mirror(const v1::ServerMessage& message, Instant now) {
  if (message.has_snapshot()) {
    const v1::MatchInfo& info = message.snapshot().match();
    if (request_ && request_->watch().match_id() == info.id()) open_mirror(info, std::nullopt);
    if (!match_ || match_->info().id() != info.id()) return;
    resyncing_ = false;
  }
  if (!in_match()) return;
  if (message.has_delta() && wire::seat_from(message.delta().seat()) == match_->seat()) {
    std::erase(unanswered_, message.delta().move_id());
  }
  const auto complaint = match_->apply(message, now);
  if (!complaint) return;
  if (!message.has_delta()) throw nonsense(*complaint);
  if (!std::exchange(resyncing_, true)) send_(bare(&v1::ClientMessage::mutable_resync));
}

}  // namespace tilebout::client
