#include "server/cluster/porter.hpp"

#include <algorithm>

namespace tilebout::server::cluster {

void Porter::on(LobbyMessage& message) {
  if (auto* arrival = std::get_if<to_lobby::Arrival>(&message)) return arrive(*arrival);
  if (auto* departure = std::get_if<to_lobby::Departure>(&message)) return depart(*departure);
  request(std::get<to_lobby::Request>(message));
}

void Porter::on_word_from_lobby(Letter& letter) {
  const auto found = visitors_.find(letter.visitor());
  if (found == visitors_.end()) return;
  Visitor& visitor = found->second;
  if (letter.has_rank()) {
    visitor.arrival.set_rank(letter.rank());
  } else if (letter.has_tell()) {
    pass_on(visitor, *letter.mutable_tell());
  } else if (letter.has_served()) {
    note_served(found->first, visitor);
  } else if (letter.has_dismissal() ||
             (letter.has_admission() && usher_.playing_in(visitor.stay) != letter.match_id())) {
    visitor.wait.reset();
    usher_.dismiss(visitor.stay);
    if (!letter.has_admission()) return;
    visitor.stay = usher_.admit(
        visitor.session, visitor.arrival.rank(), letter,
        [this, number = found->first](const auto& rating) { note_rating(number, rating); });
  }
}

void Porter::lobby_moved() {
  for (auto& [number, visitor] : visitors_) {
    std::deque<Asked>& unserved = visitor.unserved;
    if (const std::optional<Wait> wait = std::exchange(visitor.wait, std::nullopt)) {
      if (!wait->request) {
        visitor.session->refuse(out_of_touch_error());  // Only the client can ask again.
      } else if (unserved.empty() || !unserved.back().request) {
        visitor.wait = Wait{wait->request, true};
      }
    }
    if (unserved.empty() || unserved.front().request) unserved.emplace_front();
    for (Asked& asked : unserved) asked.again = true;
    send_oldest(number);
  }
}

void Porter::arrive(to_lobby::Arrival& arrival) {
  const std::uint64_t number = numbers_[arrival.session.get()] = ++last_visitor_;
  Visitor& visitor =
      visitors_[number] = {arrival.session, arrival_of(arrival.account, arrival.session->origin()),
                           std::move(arrival.token)};
  visitor.unserved.push_back({.ticket = std::move(arrival.ticket)});
  send_oldest(number);
}

void Porter::depart(const to_lobby::Departure& departure) {
  const auto number = numbers_.extract(departure.session.get());
  if (!number) return;
  usher_.dismiss(visitors_.extract(number.mapped()).mapped().stay);
  office_.about_visitor(office_.exchange.lobby(), number.mapped()).mutable_departure();
}

void Porter::request(to_lobby::Request& request) {
  const auto number = numbers_.find(request.session.get());
  if (number == numbers_.end()) return;
  Visitor& visitor = visitors_.at(number->second);
  // The lobby may know already that the match is over, but the client is to hear that first.
  if (!usher_.playing_in(visitor.stay).empty()) return visitor.session->refuse(in_match_error());
  const Exchange& exchange = office_.exchange;
  // A client that is closed asks again by itself, and perhaps at another node.
  if (!exchange.in_touch(exchange.self())) return visitor.session->refuse(out_of_touch_error());
  if (auto refusal = office_.screen(request.message)) return visitor.session->refuse(*refusal);
  visitor.unserved.push_back({std::move(request.message), std::move(request.ticket)});
  if (visitor.unserved.size() == 1) send_oldest(number->second);
}

// One at a time, so that it is clear what the lobby is answering.
void Porter::send_oldest(std::uint64_t number) {
  const Visitor& visitor = visitors_.at(number);
  Letter& letter = office_.about_visitor(office_.exchange.lobby(), number);
  if (const auto& request = visitor.unserved.front().request) {
    *letter.mutable_request() = *request;
  } else {
    *letter.mutable_arrival() = visitor.arrival;
  }
}

// Asking again comes last, since it would replace a code that the new lobby has taken over.
void Porter::note_served(std::uint64_t number, Visitor& visitor) {
  std::deque<Asked>& unserved = visitor.unserved;
  if (unserved.empty()) return;
  unserved.pop_front();
  if (unserved.empty() && visitor.wait && visitor.wait->in_doubt) {
    unserved.push_back({.request = visitor.wait->request, .again = true});
    visitor.wait.reset();
  }
  if (!unserved.empty()) send_oldest(number);
}

// In answer to an arrival, it says that the player's challenge is still open.
void Porter::note_waiting(Visitor& visitor) {
  const std::optional<v1::ClientMessage>& request = visitor.unserved.front().request;
  if (request || !visitor.wait || !visitor.wait->request) {
    visitor.wait = Wait{request};
  } else if (visitor.wait->request->has_challenge()) {
    visitor.wait->in_doubt = false;
  }
}

void Porter::pass_on(Visitor& visitor, v1::ServerMessage& message) {
  if (message.has_welcome()) {
    if (!visitor.token) return;
    message.mutable_welcome()->set_token(*std::exchange(visitor.token, std::nullopt));
    if (!message.welcome().match_id().empty()) visitor.wait = Wait{};
  } else if (message.has_waiting() && !visitor.unserved.empty()) {
    note_waiting(visitor);
  } else if (message.has_error()) {
    if (visitor.unserved.empty()) visitor.wait.reset();
    const bool again = !visitor.unserved.empty() && visitor.unserved.front().again;
    if (again && message.error().code() == v1::ERROR_CODE_IN_MATCH) return;
    return visitor.session->refuse(message.error());
  }
  visitor.session->tell(std::move(message));
}

// For the next lobby.
void Porter::note_rating(std::uint64_t number, const post::Rating& rating) {
  auto& ratings = *visitors_.at(number).arrival.mutable_ratings();
  const auto old = std::find_if(ratings.begin(), ratings.end(), [&](const post::Rating& one) {
    return one.mode() == rating.mode();
  });
  (old != ratings.end() ? *old : *ratings.Add()) = rating;
}

}  // namespace tilebout::server::cluster
