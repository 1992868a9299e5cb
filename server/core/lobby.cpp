#include "server/core/lobby.hpp"

#include <spdlog/spdlog.h>

namespace tilebout::server {

// Two players who were stood up one after the other are both free again within the ready timeout.
Lobby::Lobby(const Context& context, Rooms& rooms)
    : context_(context),
      rooms_(rooms),
      matchmaker_(context.settings.ready_timeout + std::chrono::seconds{2}) {}

void Lobby::receive(LobbyMessage&& message, Instant now) {
  now_ = now;
  std::visit([&](auto& what) { this->on(what); }, message);
  wake(now);
}

void Lobby::wake(Instant now) {
  now_ = now;
  while (const auto host = challenges_.expired_host(now)) set_free(members_.at(*host));
  store_challenges();
  if (halted_) return;
  pair_seekers();
  if (next_revocation_check_ && *next_revocation_check_ <= now) {
    look_for_revocations();
    unstored_hosts_.merge(std::exchange(refused_hosts_, {}));  // As good a time as any.
  }
  context_.metrics.lobby_changed(matches_.size(), matchmaker_.size());
}

std::optional<Instant> Lobby::next_wake() const {
  if (halted_) return std::nullopt;
  return sooner(sooner(matchmaker_.next_pair_at(), challenges_.next_expiry()),
                next_revocation_check_);
}

Lobby::Census Lobby::census() const {
  return {members_.size(), matches_.size(), matchmaker_.size(), challenges_.size()};
}

void Lobby::on(to_lobby::Arrival& arrival) {
  Member& member = members_[arrival.account.id];
  const std::shared_ptr<Attendee> replaced = std::exchange(member.session, arrival.session);
  member.origin = member.session->origin();
  member.connection = std::make_shared<int>();
  note_not_absent(arrival.account.id);
  if (!member.is<doing::Playing>() && !member.is<doing::Hosting>()) set_free(member);
  // What the lobby has from a match that just ended is newer than what the hello looked up.
  for (const auto& [mode, rating] : member.account.ratings) arrival.account.ratings[mode] = rating;
  member.account = std::move(arrival.account);
  if (is_named(member.account.id)) {
    // An order that came since the account was looked up may have been read before it was here.
    unread_from_ = std::min(unread_from_, member.account.last_revocation);
  }

  const auto* playing = member.as<doing::Playing>();
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  *welcome.mutable_player() = describe(member.account);
  welcome.set_token(std::move(arrival.token));
  welcome.set_server_version(context_.settings.version);
  if (playing != nullptr) welcome.set_match_id(playing->match_id);
  member.tell(std::move(message));

  if (playing != nullptr) {
    const auto& room = matches_.at(playing->match_id).room;
    if (room) member.session->enter(room, playing->seat, std::move(arrival.ticket));
  } else if (member.is<doing::Hosting>()) {
    greet_host(member);
  }
  // Last, so that the opponent never sees the seat empty.
  if (replaced) {
    replaced->leave();
    replaced->refuse(replaced_error());
  }
}

void Lobby::on(const to_lobby::Departure& departure) {
  Member* member = find(departure.player);
  if (member != nullptr && member->session == departure.session) disconnect(*member);
}

void Lobby::on(to_lobby::Request& request) {
  Member* member = find(request.player);
  if (member == nullptr || member->session != request.session) return;
  in_hand_ = std::move(request.ticket);
  if (auto refusal = serve(*member, request.message)) request.session->refuse(std::move(*refusal));
  store_challenges();
  in_hand_.reset();
}

void Lobby::on(const Halt& halt) {
  halted_ = true;
  for (const auto& [id, match] : matches_) {
    if (match.room) match.room->post(halt);
  }
}

Lobby::Refusal Lobby::serve(Member& member, const v1::ClientMessage& message) {
  if (member.is<doing::Playing>()) return in_match_error();
  using Message = v1::ClientMessage;
  switch (message.body_case()) {
    case Message::kSeek: return seek(member, message.seek());
    case Message::kChallenge: return challenge(member, message.challenge());
    case Message::kJoin: return join(member, message.join());
    case Message::kRematch: return rematch(member);
    case Message::kWatch: watch(member, message.watch().match_id()); return std::nullopt;
    case Message::kCancel: cancel(member); return std::nullopt;
    case Message::kHello:
    case Message::kPing:
    case Message::kCaughtUp:
    case Message::kLook:
    case Message::kFollow:
    case Message::kReady:
    case Message::kMove:
    case Message::kResign:
    case Message::kResync:
    case Message::BODY_NOT_SET: break;
  }
  return unknown_request_error();
}

void Lobby::cancel(Member& member) {
  set_free(member);
  member.session->leave();
  member.tell(say::cancelled());
}

void Lobby::disconnect(Member& member) {
  member.session.reset();
  member.connection.reset();
  forget_last_match(member);
  if (const auto* hosting = member.as<doing::Hosting>()) {
    challenges_.host_left(hosting->code, now_);
  } else if (!member.is<doing::Playing>()) {
    return set_free(member);
  }
  note_absent(member);
}

// Ends the member's activity. One who is also away is forgotten, and must not be used again.
void Lobby::set_free(Member& member) {
  const Activity was = std::exchange(member.activity, doing::Nothing{});
  note_not_absent(member.account.id);
  if (std::holds_alternative<doing::Seeking>(was)) {
    matchmaker_.remove(member.account.id, now_);
  } else if (const auto* joining = std::get_if<doing::Joining>(&was)) {
    std::erase(challenges_.find(joining->code)->joiners, member.account.id);
  } else if (const auto* hosting = std::get_if<doing::Hosting>(&was)) {
    turn_away(close_challenge(hosting->code).joiners, "the challenge is no longer open");
  }
  if (!member.session) members_.erase(PlayerId{member.account.id});
}

void Lobby::turn_away(const std::vector<PlayerId>& joiners, const std::string& why) {
  for (const PlayerId id : joiners) {
    Member& joiner = members_.at(id);
    joiner.activity = doing::Nothing{};
    joiner.tell(say::error(v1::ERROR_CODE_NOT_FOUND, why));
  }
}

void Lobby::forget_last_match(Member& member) {
  Member* opponent = last_opponent(member);
  member.last.reset();
  if (opponent != nullptr && opponent->is<doing::OfferingRematch>()) {
    turn_away({opponent->account.id}, "your opponent has left");
  }
}

void Lobby::look_for_revocations() {
  next_revocation_check_.reset();
  last_revocation_ = std::min(last_revocation_, std::exchange(unread_from_, none_unread));
  context_.storage.read(
      Asker::for_login("the operator"),
      [after = last_revocation_](Archive& archive) { return archive.revocations_after(after); },
      back_here([this](const std::optional<std::vector<Revocation>>& found) {
        next_revocation_check_ = now_ + revocation_interval;
        if (!found) return;
        for (const Revocation& revocation : *found) revoke(revocation);
      }));
}

void Lobby::revoke(const Revocation& revocation) {
  last_revocation_ = revocation.number;
  Member* member = find(revocation.player);
  if (member == nullptr || revocation.number <= member->account.last_revocation) return;
  spdlog::info("player {} is disconnected by the operator", member->account.name);
  const std::shared_ptr<Attendee> session = std::exchange(member->session, nullptr);
  forget_last_match(*member);
  if (!member->is<doing::Playing>()) set_free(*member);
  if (!session) return;
  session->leave();
  session->refuse(revocation.banned
                      ? banned_error()
                      : closing(make_error(v1::ERROR_CODE_BAD_TOKEN, "this token is now void")));
}

Member* Lobby::find(PlayerId player) {
  const auto found = members_.find(player);
  return found == members_.end() ? nullptr : &found->second;
}

}  // namespace tilebout::server
