#include "server/cluster/room_client.hpp"

#include <algorithm>

#include "proto/events.hpp"

namespace tilebout::server::cluster {

std::uint64_t RoomClient::admit(std::shared_ptr<SessionHandle> session, std::uint64_t rank,
                                const NodeMessage& message, OnEnded on_ended) {
  const std::uint64_t number = ++last_stay_;
  Match& match = matches_[message.match_id()];
  Stay& stay = stays_[number] = {.session = std::move(session),
                                 .match_id = message.match_id(),
                                 .match = &match,
                                 .admission = message.admission(),
                                 .on_ended = std::move(on_ended)};
  stay.admission.set_rank(rank);
  stay.room_proxy =
      std::make_shared<Proxy<RoomMessage>>(node_.strand, [this, number](RoomMessage mail) {
        if (auto* request = std::get_if<to_room::Request>(&mail)) ask(number, std::move(*request));
      });
  stay.session->enter(stay.room_proxy, seat_in(stay.admission), nullptr);

  match.stays[number] = &stay;
  if (node_.peers.has(match.owner)) enter(number, match.owner);
  return number;
}

void RoomClient::dismiss(std::uint64_t stay) {
  const auto ended = stays_.extract(stay);
  if (!ended) return;
  ended.mapped().session->leave();
  Match& match = *ended.mapped().match;
  node_.about_stay(match.owner, stay).mutable_exit();
  match.stays.erase(stay);
  if (match.stays.empty()) matches_.erase(ended.mapped().match_id);
}

std::string_view RoomClient::playing_in(std::uint64_t stay) const {
  const auto found = stays_.find(stay);
  if (found == stays_.end() || !found->second.admission.has_seat()) return {};
  return found->second.match_id;
}

void RoomClient::on_located(const NodeMessage& message) {
  const auto found = matches_.find(message.match_id());
  const NodeId owner = message.located();
  if (found == matches_.end() || !node_.peers.has(owner)) return;
  if (std::exchange(found->second.owner, owner) == owner) return;
  for (const auto& [number, stay] : found->second.stays) enter(number, owner);
}

// This comes from the lobby, and after a lost packet may be ahead of the room's last messages.
void RoomClient::on_finished(const NodeMessage& message) {
  const auto found = matches_.find(message.match_id());
  if (found == matches_.end()) return;
  const pb::Ending& ending = message.finished();
  const Announcement ended = say::match_ended(message.match_id(), ending.result());
  for (const auto& [number, unchecked] : std::map{found->second.stays}) {
    const Stay& stay = stays_.at(number);
    const std::optional<Seat> seat = seat_in(stay.admission);
    v1::Snapshot view = ending.last_view();
    if (seat) view.set_seat(wire::to_wire(*seat));
    if (seat && !stay.found && view.has_match()) stay.tell(say::match_found(view.match(), *seat));
    const bool never_began = seat && view.boards().empty();
    if (stay.seq != view.seq() && view.has_match() && !never_began) stay.tell(say::snapshot(view));
    stay.tell(ended);
    const bool rated =
        seat && index_of(*seat) < ending.seats_size() && ending.seats(index_of(*seat)).has_rating();
    const OnEnded on_ended = stay.on_ended;
    dismiss(number);
    on_ended(rated ? &ending.seats(index_of(*seat)).rating() : nullptr);
  }
}

void RoomClient::on_event(NodeId from, const NodeMessage& message) {
  const auto found = matches_.find(message.match_id());
  if (found == matches_.end() || found->second.owner != from || !found->second.rules) return;
  const v1::Delta& delta = message.event();
  const Rules& rules = *found->second.rules;
  auto event = wire::event_from(delta, rules);
  if (!event) return;
  const Announcement announcement =
      wire::hot::Delta{std::move(*event), rules.mode, delta.move_id()};
  for (const auto& [number, stay] : found->second.stays) {
    if (stay->seq != delta.seq() - 1) continue;
    stay->seq = delta.seq();
    stay->tell(announcement);
    if (stay->admission.seat() == delta.seat()) stay->note_answer(delta.move_id());
  }
}

void RoomClient::on_message_from_room(NodeId from, NodeMessage& message) {
  const auto found = stays_.find(message.stay());
  if (found == stays_.end() || found->second.match->owner != from) return;
  Stay& stay = found->second;
  if (message.has_news()) {
    pass_on(stay, *message.mutable_news());
  } else if (message.has_displaced()) {
    stay.session->refuse(replaced_error());
  } else if (message.has_answered() && !stay.actions.empty()) {
    stay.actions.pop_front();
  }
}

// A room that cannot be heard cannot say that its match holds, so that is said here.
void RoomClient::touch_changed() {
  v1::Hold hold;
  hold.set_reason(v1::HOLD_REASON_STORAGE);
  const Announcement holding = say::hold(hold);
  v1::ClientMessage resync;
  resync.mutable_resync();
  for (auto& [number, stay] : stays_) {
    const bool in_touch = node_.peers.in_touch(stay.match->owner);
    if (!stay.seq || stay.held != in_touch) continue;
    stay.held = !in_touch;
    in_touch ? ask(number, {.message = resync}) : stay.tell(holding);
  }
}

void RoomClient::lobby_moved() {
  for (const auto& [id, match] : matches_) {
    node_.about_match(node_.peers.lobby(), id).mutable_inquiry();
  }
}

void RoomClient::ask(std::uint64_t number, to_room::Request request) {
  const auto found = stays_.find(number);
  if (found == stays_.end()) return;
  Stay& stay = found->second;
  if (auto refusal = node_.screen(request.message)) return stay.session->refuse(*refusal);
  const v1::ClientMessage& message = request.message;
  if (message.has_move() && stay.held) return stay.tell(say::not_playing(message));
  *node_.about_stay(stay.match->owner, number).mutable_action() = message;
  stay.resigned = stay.resigned || (message.has_resign() && stay.admission.has_seat());
  message.has_move() ? stay.moves.push_back(std::move(request))
                     : stay.actions.push_back(std::move(request));
}

// The last owner may or may not have stored what it left unanswered. Twice does no harm.
void RoomClient::enter(std::uint64_t number, NodeId owner) {
  Stay& stay = stays_.at(number);
  NodeMessage& entry = node_.about_stay(owner, number);
  entry.set_match_id(stay.match_id);
  *entry.mutable_entry() = stay.admission;

  stay.held = false;
  stay.seq.reset();
  for (const Seat seat : both_seats) {
    if (std::exchange(stay.away[seat], false)) stay.tell(say::presence(seat, true));
  }
  const auto resigns = [](const to_room::Request& one) { return one.message.has_resign(); };
  if (stay.resigned && std::ranges::none_of(stay.actions, resigns)) {
    stay.actions.emplace_back().message.mutable_resign();
  }
  const auto repeat = [&](const to_room::Request& request) {
    *node_.about_stay(owner, number).mutable_action() = request.message;
  };
  std::ranges::for_each(stay.moves, repeat);
  std::ranges::for_each(stay.actions, repeat);
}

// The end is left to the lobby, so that a player who hears of it is free.
void RoomClient::pass_on(Stay& stay, v1::ServerMessage& news) {
  if (news.has_match_ended() || (news.has_match_found() && std::exchange(stay.found, true))) return;
  if (news.has_snapshot()) {
    const auto rules = wire::rules_of(news.snapshot().match());
    if (rules) stay.match->rules = *rules;
    stay.seq = news.snapshot().seq();
  } else if (news.has_move_rejected()) {
    stay.note_answer(news.move_rejected().id());
  } else if (const auto seat = wire::seat_from(news.presence().seat());
             seat && news.has_presence()) {
    stay.away[*seat] = !news.presence().connected();
  }
  stay.tell(std::move(news));
}

void RoomClient::Stay::tell(const Announcement& announcement) const {
  session->send(announcement, admission.has_seat() ? Priority::at_once : Priority::when_free);
}

void RoomClient::Stay::note_answer(std::uint32_t move_id) {
  const auto asked = std::ranges::find(
      moves, move_id, [](const to_room::Request& request) { return request.message.move().id(); });
  if (asked != moves.end()) moves.erase(asked);
}

}  // namespace tilebout::server::cluster
