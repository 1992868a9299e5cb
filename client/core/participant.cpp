#include "client/core/participant.hpp"

#include "client/core/failure.hpp"
#include "client/core/random_bytes.hpp"
#include "client/core/single_request.hpp"
#include "client/core/status_requests.hpp"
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

Participant::OwnedRequests::OwnedRequests() : pointer(std::make_unique<StatusRequests>()) {}
Participant::OwnedRequests::OwnedRequests(const OwnedRequests& other) : pointer(other->clone()) {}
Participant::OwnedRequests::OwnedRequests(OwnedRequests&& other) noexcept = default;
Participant::OwnedRequests::~OwnedRequests() = default;

Participant::OwnedRequests& Participant::OwnedRequests::operator=(OwnedRequests other) noexcept {
  pointer.swap(other.pointer);
  return *this;
}

Participant::Participant(Send send) : send_(std::move(send)) {}

void Participant::handle(const Notice& notice, Instant now) {
  if (const auto* last = std::get_if<Disconnected>(&notice)) throw Failure{last->cause};
  if (const auto* message = std::get_if<v1::ServerMessage>(&notice)) {
    on_message(*message, now);
    if (message->has_delta()) return;  // Most messages are these, and they change no request.
  } else {
    reconnecting_ = std::get<Reconnecting>(notice);
    lose_touch();
  }
  catch_up();
}

void Participant::ask(const v1::ClientMessage& request) {
  const bool fetched_result = fetches_result();
  refusal_ = requests_->ask(request);
  // Nothing else would end a match that the server has ended.
  if (fetched_result && !fetches_result()) request.has_cancel() ? carry_on() : match_.reset();
  const bool ends_watch =
      request.has_cancel()
          ? ends(request.cancel().only(), request::watch({}))
          : request.has_watch() || !(has_status_ || request.has_look() || refusal_);
  if (ends_watch && in_match() && !match_->seat()) match_.reset();
  catch_up();
}

void Participant::cancel() { ask(bare(&v1::ClientMessage::mutable_cancel)); }

void Participant::cancel(v1::Activity only) {
  v1::ClientMessage message;
  message.mutable_cancel()->set_only(only);
  ask(message);
}

bool Participant::settled() const { return requests_->settled(); }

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
  if (!in_match() || !match_->seat()) return;
  resigned_ = true;
  send_(bare(&v1::ClientMessage::mutable_resign));
}

void Participant::on_message(const v1::ServerMessage& message, Instant now) {
  if (message.error().about_run()) return;
  if (!message.has_error()) requests_->hear(message);
  switch (message.body_case()) {
    case v1::ServerMessage::kWelcome: return on_welcome(message.welcome());
    case v1::ServerMessage::kMatchFound: return on_match_found(message.match_found());
    case v1::ServerMessage::kError: return on_error(message.error());
    case v1::ServerMessage::kMoveRejected:
      std::erase(unanswered_, message.move_rejected().id());
      return;
    case v1::ServerMessage::kHold:
    case v1::ServerMessage::kSnapshot:
    case v1::ServerMessage::kDelta:
    case v1::ServerMessage::kPresence: return update_mirror(message, now);
    case v1::ServerMessage::kMatchEnded: return on_match_ended(message, now);
    case v1::ServerMessage::kTournament: tournament_ = message.tournament(); return;
    case v1::ServerMessage::kTournamentCreated:
    case v1::ServerMessage::kRunState:
    case v1::ServerMessage::kRunDelta:
    case v1::ServerMessage::kRunMoveRejected:
    case v1::ServerMessage::kRunEnded:
    case v1::ServerMessage::kRunHold:
    case v1::ServerMessage::kStatus:
    case v1::ServerMessage::kWaiting:
    case v1::ServerMessage::kCancelled:
    case v1::ServerMessage::kRematchOffered:
    case v1::ServerMessage::kPong:
    case v1::ServerMessage::BODY_NOT_SET: return;  // The last is a kind from a later release.
  }
}

void Participant::on_welcome(const v1::Welcome& welcome) {
  if (!player_) inherited_match_ = welcome.match_id();
  player_ = welcome.player();
  reconnecting_.reset();
  resyncing_ = false;
  requests_->disconnect();
  if (std::exchange(has_status_, welcome.status_follows()) != welcome.status_follows()) {
    const std::vector<v1::ClientMessage> outstanding = requests_->outstanding();
    if (has_status_) {
      requests_.pointer = std::make_unique<StatusRequests>();
    } else {
      requests_.pointer = std::make_unique<SingleRequest>();
    }
    for (const v1::ClientMessage& request : outstanding) refusal_ = requests_->ask(request);
  }
  requests_->connect();
  if (welcome.match_id().empty()) carry_on();
}

void Participant::lose_touch() {
  requests_->disconnect();
  ready_due_ = false;
  unanswered_.clear();
  if (match_) match_->lose_touch();
}

bool Participant::fetches_result() const {
  return in_match() && match_->seat() && requests_->watch_asked() == match_->info().id();
}

// The server has no match for this player.
void Participant::carry_on() { requests_->carry_on(in_match() ? match_->info().id() : ""); }

// A match that is set aside may end without ever having been shown.
void Participant::on_match_ended(const v1::ServerMessage& message, Instant now) {
  const std::string& id = message.match_ended().match_id();
  const bool shown = match_ && match_->info().id() == id;
  const bool asked_for = !id.empty() && requests_->watch_asked() == id;
  if (shown || !is_set_aside(message.match_ended().result())) {
    if (asked_for && shown && in_match()) requests_->watch_answered();
    return update_mirror(message, now);
  }
  if (asked_for) {
    refusal_.emplace().set_code(v1::ERROR_CODE_NOT_FOUND);
    refusal_->set_message("the server set that match aside as damaged");
    requests_->watch_answered();
    return;
  }
  if (std::exchange(set_aside_, id) != id) carry_on();
}

void Participant::on_match_found(const v1::MatchFound& found) {
  const bool is_new = !match_ || match_->info().id() != found.match().id();
  if (is_new) {
    open_mirror(found.match(), wire::seat_from(found.seat()).value_or(Seat::first));
    entropy_ = random_bytes(max_entropy_bytes);
    if (found.match().id() != inherited_match_) match_->note_own_entropy(entropy_);
  }
  requests_->seated(found, is_new);
  ready_due_ = !resigned_;
  if (resigned_) resign();
}

void Participant::on_error(const v1::Error& error) {
  // These two only say that a message crossed with the start or the end of a match.
  const bool crossed =
      error.code() == v1::ERROR_CODE_IN_MATCH || error.code() == v1::ERROR_CODE_OUT_OF_ORDER;
  if (error.move_id() != 0) {
    if (crossed) return;
    refusal_ = error;
    std::erase(unanswered_, error.move_id());
    return;
  }
  const Requests::Refused refused = requests_->hear(error);
  if (crossed || refused == Requests::Refused::nothing) return;
  refusal_ = error;
  if (refused == Requests::Refused::watch && error.code() == v1::ERROR_CODE_NOT_FOUND &&
      in_match()) {
    match_.reset();
  }
}

void Participant::open_mirror(const v1::MatchInfo& info, std::optional<Seat> seat) {
  auto mirror = Mirror::open(info, seat);
  if (!mirror) throw nonsense(mirror.error());
  match_ = std::move(*mirror);
  set_aside_.reset();
  refusal_.reset();
  resigned_ = ready_due_ = resyncing_ = false;
  last_move_id_ = 0;
  unanswered_.clear();
}

void Participant::update_mirror(const v1::ServerMessage& message, Instant now) {
  if (message.has_snapshot()) {
    const v1::MatchInfo& info = message.snapshot().match();
    if (!info.id().empty() && requests_->watch_asked() == info.id()) {
      if (!in_match() || match_->info().id() != info.id()) open_mirror(info, std::nullopt);
      requests_->watch_answered();
    }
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

// Brings the accessors up to date, and then sends what has become due.
void Participant::catch_up() {
  std::vector<v1::ClientMessage> due = requests_->take_due();
  if (ready_due_ && !requests_->cancelling()) {
    ready_due_ = false;
    if (in_match()) due.emplace_back().mutable_ready()->set_entropy(entropy_);
  }
  Requests::View view = requests_->view();
  status_ = std::move(view.heard);
  expected_status_ = std::move(view.expected);
  request_ = std::move(view.request);
  code_ = std::move(view.code);
  for (const v1::ClientMessage& message : due) send_(message);
}

}  // namespace tilebout::client
