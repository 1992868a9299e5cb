#include "client/core/status_requests.hpp"

#include <algorithm>
#include <utility>

#include "client/core/participant.hpp"
#include "client/core/queue_requests.hpp"
#include "client/core/tournament_wording.hpp"
#include "proto/convert.hpp"

namespace tilebout::client {
namespace {

using Message = v1::ClientMessage;

bool waits_for_an_opponent(const Message& request) {
  return request.has_seek() || request.has_join() || request.has_rematch();
}

bool is_for_the_queue(const Message& request) {
  return request.has_seek() && request.seek().house_bot_level() == 0;
}

bool leads_to_a_match(const Message& request) {
  return waits_for_an_opponent(request) || request.has_challenge() || request.has_watch();
}

bool is_refused_in_a_match(const Message& request) {
  if (is_for_the_queue(request) && request.seek().meanwhile()) return false;
  return leads_to_a_match(request) || request.has_look();
}

bool takes_an_id(const Message& request) {
  return leads_to_a_match(request) || request.has_look() || request.has_follow() ||
         request.has_cancel() || request.has_decline() || request.has_set_preferences() ||
         is_about_a_tournament(request);
}

// Two requests about tournaments with the same key contradict or repeat each other.
std::string tournament_key_of(const Message& request) {
  if (request.has_create_tournament()) return "create " + request.create_tournament().key();
  if (request.has_manage_tournament()) {
    return "manage " + request.manage_tournament().SerializeAsString();
  }
  if (request.has_follow_tournament()) return "follow";
  return "entry " + tournament_id_in(request.enter_tournament().tournament_id() +
                                     request.leave_tournament().tournament_id());
}

bool replaces(const Message& later, const Message& earlier) {
  if (later.has_cancel()) {
    return earlier.has_cancel() ? earlier.cancel().only() == later.cancel().only()
                                : ends(later.cancel().only(), earlier);
  }
  if (is_about_a_tournament(later)) {
    return is_about_a_tournament(earlier) && tournament_key_of(later) == tournament_key_of(earlier);
  }
  if (later.has_decline()) {
    return earlier.has_decline() && earlier.decline().code() == later.decline().code();
  }
  if (passes_the_time(later) && is_for_the_queue(earlier)) return false;
  return later.body_case() == earlier.body_case() ||
         (waits_for_an_opponent(later) && waits_for_an_opponent(earlier)) ||
         (ends(v1::ACTIVITY_INVITATION, later) && ends(v1::ACTIVITY_INVITATION, earlier));
}

// The code or id that the server gave to what is being cancelled, or empty.
std::string subject_of(v1::Activity activity, const v1::Status& status) {
  if (activity == v1::ACTIVITY_CHALLENGE) return status.challenge().code();
  if (activity == v1::ACTIVITY_SERIES && !status.series().finished()) return status.series().id();
  if (activity == v1::ACTIVITY_INVITATION && status.invitation().has_rules()) {
    return status.invitation().code();
  }
  return {};
}

}  // namespace

std::unique_ptr<Requests> StatusRequests::clone() const {
  return std::make_unique<StatusRequests>(*this);
}

std::optional<v1::Error> StatusRequests::ask(const Message& request) {
  Message asked = request;
  if (asked.has_seek() && !passes_the_time(asked)) served_seek_.reset();
  if (asked.has_cancel()) {
    v1::Cancel& cancel = *asked.mutable_cancel();
    // With `only` present, even as "all", it is not refused when it crosses with a match.
    cancel.set_only(cancel.only());
    const std::string subject = subject_of(cancel.only(), expected());
    if (!cancel.has_subject() && !subject.empty()) cancel.set_subject(subject);
  }
  queue(std::move(asked));
  return std::nullopt;
}

void StatusRequests::queue(Message request) {
  request.clear_request_id();
  std::erase_if(unanswered_, [&](const Message& earlier) { return replaces(request, earlier); });
  unanswered_.push_back(std::move(request));
}

void StatusRequests::connect() {
  link_ = Link::awaiting_status;
  match_announced_ = true;
}

// What ends with the connection is asked for again, ahead of what was asked since.
void StatusRequests::disconnect() {
  if (std::exchange(link_, Link::down) != Link::up) return;
  last_answered_id_ = last_id_;
  std::vector<Message> later = std::exchange(unanswered_, {});
  if (standing_.has_seek()) {
    Message seek = request_for(standing_.seek());
    if (!standing_.match_id().empty() || std::ranges::any_of(later, passes_the_time)) {
      seek.mutable_seek()->set_meanwhile(true);
    }
    queue(std::move(seek));
  }
  if (standing_.has_invitation()) {
    v1::Status::Invitation& invitation = *standing_.mutable_invitation();
    queue(invitation.accepted() ? request::join(invitation.code())
                                : request::look(invitation.code()));
    invitation.set_accepted(false);
  }
  if (standing_.has_followed()) queue(request::follow(standing_.followed().id()));
  if (!followed_tournament_.empty()) {
    queue(request::follow_tournament(std::exchange(followed_tournament_, {})));
  }
  standing_.clear_seek();
  for (Message& request : later) queue(std::move(request));
}

void StatusRequests::carry_on(const std::string& unfinished) {
  match_announced_ = false;
  if (!unfinished.empty() && watch_asked().empty()) queue(request::watch(unfinished));
}

void StatusRequests::hear(const v1::ServerMessage& message) {
  if (!message.has_status() || link_ == Link::down) return;
  heard_ = standing_ = message.status();
  if (link_ == Link::awaiting_status) link_ = Link::catching_up;
  if (heard_.match_id().empty()) match_announced_ = false;
  last_answered_id_ = std::max(last_answered_id_, heard_.answered());

  // A Watch is kept until its Snapshot, which may come later.
  const auto is_served = [&](const Message& request) {
    return request.has_request_id() && request.request_id() <= heard_.answered() &&
           !request.has_watch();
  };
  for (const Message& request : unanswered_) {
    if (!is_served(request)) continue;
    if (request.has_follow_tournament()) {
      followed_tournament_ = request.follow_tournament().tournament_id();
    }
    if (!request.has_seek() || passes_the_time(request)) continue;
    served_seek_ = request;
    served_seek_->clear_request_id();
  }
  std::erase_if(unanswered_, is_served);
  if (!heard_.has_seek()) served_seek_.reset();
}

Requests::Refused StatusRequests::hear(const v1::Error& error) {
  if (error.closing()) return Refused::nothing;
  last_answered_id_ = std::max(last_answered_id_, error.request_id());
  const auto found = std::ranges::find_if(unanswered_, [&](const Message& request) {
    if (!request.has_request_id()) return false;
    if (error.has_request_id()) return request.request_id() == error.request_id();
    return request.has_watch() && request.request_id() <= heard_.answered() &&
           error.code() != v1::ERROR_CODE_OUT_OF_ORDER;
  });
  // With no id, it ends a wait that was granted. With an unknown one, the request was replaced.
  if (found == unanswered_.end()) return error.has_request_id() ? Refused::nothing : Refused::other;
  const Refused refused = found->has_watch() ? Refused::watch : Refused::other;
  unanswered_.erase(found);
  return refused;
}

// An unanswered challenge goes too: either this match has used it, or the server has it or will
// refuse it.
void StatusRequests::seated(const v1::MatchFound& found, bool /*is_new*/) {
  match_announced_ = false;
  const v1::MatchInfo& info = found.match();
  const bool against_house =
      std::any_of(info.players().begin(), info.players().end(), wire::is_house);
  const bool keeps_seek = against_house && (standing_.match_id() == info.id() ||
                                            std::ranges::any_of(unanswered_, passes_the_time));
  std::erase_if(unanswered_, [&](const Message& request) {
    return is_refused_in_a_match(request) || (request.has_seek() && !keeps_seek);
  });
  standing_.set_match_id(info.id());
  if (!keeps_seek) standing_.clear_seek();
  standing_.clear_rematch();
  if (standing_.invitation().accepted()) standing_.clear_invitation();
}

std::string StatusRequests::watch_asked() const {
  const auto found = std::ranges::find_if(unanswered_, &Message::has_watch);
  return found == unanswered_.end() ? "" : found->watch().match_id();
}

void StatusRequests::watch_answered() {
  std::erase_if(unanswered_, [](const Message& request) { return request.has_watch(); });
}

std::vector<Message> StatusRequests::take_due() {
  std::vector<Message> due;
  if (link_ == Link::down || link_ == Link::awaiting_status) return due;
  for (Message& request : unanswered_) {
    if (request.has_request_id() || (match_announced_ && is_refused_in_a_match(request))) continue;
    if (takes_an_id(request)) request.set_request_id(++last_id_);
    due.push_back(request);
  }
  std::erase_if(unanswered_, [](const Message& request) { return !takes_an_id(request); });
  if (std::exchange(link_, Link::up) == Link::catching_up) due.emplace_back().mutable_caught_up();
  return due;
}

std::vector<Message> StatusRequests::outstanding() const {
  std::vector<Message> all;
  // A server with no Status has one activity for a player, so a code comes last in importance.
  if (const View now = view(); now.request && now.request->has_challenge()) {
    all.push_back(*now.request);
  }
  for (const Message& request : unanswered_) {
    if (request.has_cancel() && ends(request.cancel().only(), request::challenge({})) &&
        standing_.has_challenge()) {
      all.emplace_back().mutable_cancel();
    } else if (!request.has_cancel()) {
      all.push_back(request);
    }
  }
  return all;
}

bool StatusRequests::settled() const {
  return link_ == Link::up && unanswered_.empty() && last_answered_id_ >= last_id_;
}

bool StatusRequests::cancelling() const {
  return std::ranges::any_of(unanswered_, &Message::has_cancel);
}

v1::Status StatusRequests::expected() const {
  v1::Status status = standing_;
  for (const Message& request : unanswered_) anticipate(status, request);
  return status;
}

Message StatusRequests::request_for(const v1::Status::Seek& seek) const {
  if (served_seek_) return *served_seek_;
  Message message = request::seek(seek.rules());
  *message.mutable_seek()->mutable_also() = seek.also();
  return message;
}

Requests::View StatusRequests::view() const {
  View view{.heard = heard_, .expected = expected()};
  const v1::Status& status = view.expected;
  const auto last = std::find_if(unanswered_.rbegin(), unanswered_.rend(), leads_to_a_match);
  if (last != unanswered_.rend()) {
    view.request = *last;
    view.request->clear_request_id();
  } else if (status.has_seek()) {
    view.request = request_for(status.seek());
  } else if (status.invitation().accepted()) {
    view.request = request::join(status.invitation().code());
  } else if (status.rematch().offered()) {
    view.request = request::rematch();
  } else if (status.has_challenge()) {
    view.request =
        request::challenge_player(status.challenge().opponent().name(), status.challenge().rules(),
                                  status.challenge().first_to());
  }
  const bool joining = view.request && view.request->has_join();
  view.code = joining ? status.invitation().code() : status.challenge().code();
  return view;
}

}  // namespace tilebout::client
