#include "client/core/requests.hpp"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>

namespace tilebout::client {
namespace {

bool covers(v1::Activity cancelled, v1::Activity activity) {
  return cancelled == activity || cancelled == v1::ACTIVITY_UNSPECIFIED ||
         (cancelled == v1::ACTIVITY_REMATCH && activity == v1::ACTIVITY_REMATCH_OFFER);
}

void anticipate_cancel(v1::Status& status, v1::Activity activity) {
  if (covers(activity, v1::ACTIVITY_SEEK)) status.clear_seek();
  if (covers(activity, v1::ACTIVITY_CHALLENGE)) {
    status.clear_challenge();
    status.clear_declined_by();
  }
  if (covers(activity, v1::ACTIVITY_INVITATION)) status.clear_invitation();
  if (covers(activity, v1::ACTIVITY_FOLLOW)) status.clear_followed();
  if (activity == v1::ACTIVITY_REMATCH) status.clear_rematch();
  if (covers(activity, v1::ACTIVITY_REMATCH_OFFER) && status.has_rematch()) {
    status.mutable_rematch()->set_offered(false);
  }
}

// A seek, a join and a rematch offer replace each other.
void stop_waiting(v1::Status& status) {
  status.clear_seek();
  status.clear_declined_by();
  if (status.invitation().accepted()) status.clear_invitation();
  anticipate_cancel(status, v1::ACTIVITY_REMATCH_OFFER);
}

void anticipate_invitation(v1::Status& status, const std::string& code, bool accepted) {
  v1::Status::Invitation invitation;
  for (const v1::Status::Invitation& received : status.challenges_received()) {
    if (received.code() == code) invitation = received;
  }
  if (status.invitation().code() == code) invitation = status.invitation();
  invitation.set_code(code);
  invitation.set_accepted(accepted);
  if (accepted) stop_waiting(status);
  *status.mutable_invitation() = std::move(invitation);
}

// Only the server can say whether the code stays the same, unless the request is its own wording.
void anticipate_challenge(v1::Status& status, const v1::Challenge& asked) {
  v1::Status::Challenge& challenge = *status.mutable_challenge();
  status.clear_declined_by();
  if (challenge.first_to() == asked.first_to() && challenge.opponent().name() == asked.opponent() &&
      google::protobuf::util::MessageDifferencer::Equals(challenge.rules(), asked.rules())) {
    return;
  }
  challenge.Clear();
  *challenge.mutable_rules() = asked.rules();
  challenge.set_first_to(asked.first_to());
  if (asked.has_opponent()) challenge.mutable_opponent()->set_name(asked.opponent());
}

void anticipate_decline(v1::Status& status, const std::string& code) {
  auto& received = *status.mutable_challenges_received();
  const auto declined = std::find_if(received.begin(), received.end(),
                                     [&](const auto& one) { return one.code() == code; });
  if (declined == received.end()) return;
  received.erase(declined);
  if (status.invitation().code() == code) status.clear_invitation();
}

}  // namespace

bool is_about_a_tournament(const v1::ClientMessage& request) {
  return request.has_create_tournament() || request.has_manage_tournament() ||
         request.has_enter_tournament() || request.has_leave_tournament() ||
         request.has_follow_tournament();
}

bool passes_the_time(const v1::ClientMessage& request) {
  return request.seek().meanwhile() && request.seek().house_bot_level() > 0;
}

bool ends(v1::Activity activity, const v1::ClientMessage& request) {
  if (request.has_seek()) return covers(activity, v1::ACTIVITY_SEEK);
  if (request.has_challenge()) return covers(activity, v1::ACTIVITY_CHALLENGE);
  if (request.has_look() || request.has_join()) return covers(activity, v1::ACTIVITY_INVITATION);
  if (request.has_rematch()) return covers(activity, v1::ACTIVITY_REMATCH_OFFER);
  if (request.has_watch()) return covers(activity, v1::ACTIVITY_WATCH);
  return request.has_follow() && covers(activity, v1::ACTIVITY_FOLLOW);
}

void anticipate(v1::Status& status, const v1::ClientMessage& request) {
  if (request.has_cancel()) anticipate_cancel(status, request.cancel().only());
  if (request.has_challenge()) anticipate_challenge(status, request.challenge());
  if (request.has_look()) anticipate_invitation(status, request.look().code(), false);
  if (request.has_join()) anticipate_invitation(status, request.join().code(), true);
  if (request.has_decline()) anticipate_decline(status, request.decline().code());
  if (request.set_preferences().has_refuses_challenges()) {
    status.set_refuses_challenges(request.set_preferences().refuses_challenges());
  }
  if (request.has_seek() && !passes_the_time(request)) {
    stop_waiting(status);
    *status.mutable_seek()->mutable_rules() = request.seek().rules();
    *status.mutable_seek()->mutable_also() = request.seek().also();
  }
  if (request.has_rematch() && status.has_rematch()) {
    stop_waiting(status);
    status.mutable_rematch()->set_offered(true);
  }
  if (request.has_follow() && status.followed().id() != request.follow().series_id()) {
    status.clear_followed();
  }
}

}  // namespace tilebout::client
