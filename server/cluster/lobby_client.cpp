#include "server/cluster/lobby_client.hpp"

#include <algorithm>

namespace tilebout::server::cluster {

void LobbyClient::on(LobbyMessage& message) {
  if (auto* arrival = std::get_if<to_lobby::Arrival>(&message)) return arrive(*arrival);
  if (auto* departure = std::get_if<to_lobby::Departure>(&message)) return depart(*departure);
  request(std::get<to_lobby::Request>(message));
}

void LobbyClient::on_message_from_lobby(NodeMessage& message) {
  const auto found = sessions_.find(message.visitor());
  if (found == sessions_.end()) return;
  auto& [number, state] = *found;
  if (message.has_rank()) {
    state.arrival.set_rank(message.rank());
  } else if (message.has_tell()) {
    pass_on(state, *message.mutable_tell());
  } else if (message.has_standing()) {
    state.standing = std::move(*message.mutable_standing());
  } else if (message.has_admission()) {
    admit(number, message);
  } else if (message.has_dismissal()) {
    state.told_to_wait = state.code_in_doubt = false;
    if (rooms_.playing_in(state.stay).empty()) rooms_.dismiss(state.stay);
  } else if (message.has_served() && !state.unserved.empty()) {
    state.unserved.pop_front();
    release_status(state);
    if (!state.unserved.empty()) return send_oldest(number);
    // The new lobby has not named the code again, so it was lost before it could be stored.
    if (std::exchange(state.code_in_doubt, false)) state.session->refuse(out_of_touch_error());
  }
}

void LobbyClient::lobby_moved() {
  for (auto& [number, state] : sessions_) {
    // Release 1 did not say what the client is waiting for.
    if (state.promised_a_match || (state.told_to_wait && !state.standing)) {
      state.session->refuse(out_of_touch_error());
    }
    state.code_in_doubt = state.told_a_code && state.told_to_wait && !state.arrival.wants_status();
    state.status.reset();
    state.admission.reset();
    queue_repeats(state);
    send_oldest(number);
  }
}

void LobbyClient::arrive(to_lobby::Arrival& arrival) {
  const std::uint64_t number = numbers_[arrival.session.get()] = ++last_number_;
  SessionState& state =
      sessions_[number] = {arrival.session, arrival_of(arrival), std::move(arrival.token)};
  state.unserved.push_back({.ticket = std::move(arrival.ticket)});
  send_oldest(number);
}

void LobbyClient::depart(const to_lobby::Departure& departure) {
  const auto number = numbers_.extract(departure.session.get());
  if (!number) return;
  rooms_.dismiss(sessions_.extract(number.mapped()).mapped().stay);
  node_.about_session(node_.peers.lobby(), number.mapped()).mutable_departure();
}

void LobbyClient::request(to_lobby::Request& request) {
  const auto number = numbers_.find(request.session.get());
  if (number == numbers_.end()) return;
  SessionState& state = sessions_.at(number->second);
  if (auto refusal = refusal_of(request.message, state)) {
    return state.session->refuse(answering(request.message, std::move(*refusal)));
  }
  state.caught_up = state.caught_up || request.message.has_caught_up();
  state.unserved.push_back({std::move(request.message), std::move(request.ticket)});
  if (state.unserved.size() == 1) send_oldest(number->second);
}

std::optional<v1::Error> LobbyClient::refusal_of(v1::ClientMessage& request,
                                                 const SessionState& state) const {
  const bool has_status = state.arrival.wants_status();
  const RequestTraits traits = traits_of(request, has_status);
  if (traits.needs_status && !has_status) return needs_status_error();
  // The lobby may know already that the match is over, but the client is to hear that first.
  if (traits.allowed != RequestTraits::Allowed::always && !rooms_.playing_in(state.stay).empty()) {
    return in_match_error();
  }
  // A client that is closed asks again by itself, and perhaps at another node. That would cost a
  // player their seat, so a request that is allowed in a match waits instead.
  const bool can_wait = !rooms_.playing_in(state.stay).empty();
  if (!node_.peers.in_touch(node_.peers.self()) && !can_wait) return out_of_touch_error();
  return node_.screen(request);
}

// One at a time, so that it is clear what the lobby is answering.
void LobbyClient::send_oldest(std::uint64_t number) {
  const SessionState& state = sessions_.at(number);
  NodeMessage& message = node_.about_session(node_.peers.lobby(), number);
  if (const auto& request = state.unserved.front().request) {
    *message.mutable_request() = *request;
  } else {
    *message.mutable_arrival() = state.arrival;
  }
}

// In the order in which a client that came back would send them: the arrival, what stood, what was
// not served, and last that it has caught up.
void LobbyClient::queue_repeats(SessionState& state) {
  std::deque<Unserved>& unserved = state.unserved;
  if (unserved.empty() || unserved.front().request) unserved.emplace_front();

  // Without a status, each request replaces the last.
  const bool replaced = unserved.size() > 1 && !state.arrival.wants_status();
  if (auto standing = std::exchange(state.standing, pb::Standing{}); standing && !replaced) {
    auto place = unserved.begin();
    for (v1::ClientMessage& request : *standing->mutable_requests()) {
      place = unserved.insert(std::next(place), {std::move(request)});
    }
  }
  const auto catches_up = [](const Unserved& one) {
    return one.request && one.request->has_caught_up();
  };
  if (state.caught_up && std::ranges::none_of(unserved, catches_up)) {
    unserved.emplace_back().request.emplace().mutable_caught_up();
  }
  for (Unserved& one : unserved) one.repeated = true;
}

void LobbyClient::admit(std::uint64_t number, const NodeMessage& admission) {
  SessionState& state = sessions_.at(number);
  const std::string_view seated_in = rooms_.playing_in(state.stay);
  if (seated_in == admission.match_id()) return;
  if (!seated_in.empty()) {
    state.admission = admission;
    return;
  }
  state.told_to_wait = state.promised_a_match = state.code_in_doubt = false;
  rooms_.dismiss(state.stay);
  state.stay = rooms_.admit(state.session, state.arrival.rank(), admission,
                            [this, number](const auto* rating) { on_match_ended(number, rating); });
}

void LobbyClient::on_match_ended(std::uint64_t number, const pb::Rating* rating) {
  SessionState& state = sessions_.at(number);
  if (rating != nullptr) {  // For the next lobby.
    auto& ratings = *state.arrival.mutable_ratings();
    const auto old = std::find_if(ratings.begin(), ratings.end(), [&](const pb::Rating& one) {
      return one.mode() == rating->mode();
    });
    (old != ratings.end() ? *old : *ratings.Add()) = *rating;
  }
  // The lobby's word on where the next match is may have come, and been dropped, meanwhile.
  if (const auto admission = std::exchange(state.admission, std::nullopt)) {
    admit(number, *admission);
    node_.about_match(node_.peers.lobby(), admission->match_id()).mutable_inquiry();
  }
  release_status(state);
}

void LobbyClient::pass_on(SessionState& state, v1::ServerMessage& message) const {
  if (message.has_welcome()) return pass_on_welcome(state, message);
  if (message.has_status()) {
    state.arrival.set_refuses_challenges(
        message.status().refuses_challenges());  // For the next lobby.
    state.status = std::move(*message.mutable_status());
    return release_status(state);
  }
  if (message.has_error()) {
    if (state.unserved.empty()) state.told_to_wait = state.promised_a_match = false;
    if (state.repeating() && message.error().code() == v1::ERROR_CODE_IN_MATCH) return;
    return state.session->refuse(message.error());
  }
  if (message.has_waiting()) {
    state.told_to_wait = true;
    state.told_a_code = !message.waiting().code().empty();
    state.code_in_doubt = false;
  }
  state.session->tell(std::move(message));
}

// A client hears only the first. It keeps its status, or its lack of one, for the whole connection.
void LobbyClient::pass_on_welcome(SessionState& state, v1::ServerMessage& message) {
  v1::Welcome& welcome = *message.mutable_welcome();
  state.standing.reset();
  if (!state.token) {
    const bool loses_status = state.arrival.wants_status() && !welcome.status_follows();
    if (!loses_status) return;
    state.unserved.clear();  // Release 1 would take any of the new requests for a cancel.
    state.caught_up = false;
    state.arrival.set_wants_status(false);
    return state.session->refuse(out_of_touch_error());
  }
  welcome.set_token(*std::exchange(state.token, std::nullopt));
  state.arrival.set_wants_status(welcome.status_follows());
  state.promised_a_match = !welcome.match_id().empty();
  state.session->tell(std::move(message));
}

// A new lobby's first statuses lack what is still to be repeated, and count answers from zero. A
// status from after a match waits until the client has heard that match's end, as on one server.
void LobbyClient::release_status(SessionState& state) const {
  if (!state.status || state.repeating()) return;
  const std::string_view seated_in = rooms_.playing_in(state.stay);
  if (!seated_in.empty() && seated_in != state.status->match_id()) return;
  v1::Status status = *std::exchange(state.status, std::nullopt);
  state.answered = status.answered() > 0 ? status.answered() : state.answered;
  status.set_answered(state.answered);
  state.session->tell(say::status(std::move(status)));
}

}  // namespace tilebout::server::cluster
