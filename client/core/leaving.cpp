#include "client/core/leaving.hpp"

#include "client/core/own_entry.hpp"
#include "client/core/own_series.hpp"

namespace tilebout::client {
namespace {

constexpr std::chrono::seconds time_to_leave{2};

void await_answers(Client& connection, Participant& me, Instant deadline) {
  const auto is_seated = [&] { return me.in_match() || !me.status().match_id().empty(); };
  while (!me.reconnecting() && !connection.server_is_silent() && (!me.settled() || is_seated())) {
    const Instant now = std::chrono::steady_clock::now();
    if (now >= deadline) return;
    const auto notice = connection.next(std::chrono::ceil<MatchTime>(deadline - now));
    if (!notice) continue;
    if (std::holds_alternative<Disconnected>(*notice)) return;
    me.handle(*notice, now);
    if (std::holds_alternative<v1::ServerMessage>(*notice) &&
        std::get<v1::ServerMessage>(*notice).has_match_found()) {
      me.resign();
    }
  }
}

}  // namespace

void leave(Client& connection, Participant& me) {
  if (!me.player()) return;
  const Instant deadline = std::chrono::steady_clock::now() + time_to_leave;
  if (me.player()->guest() && me.expected_status().has_challenge()) {
    me.cancel(v1::ACTIVITY_CHALLENGE);
  }
  if (me.player()->guest()) {
    const v1::Status status = me.status();
    for (const v1::Entry& entry : status.entries()) {
      if (has_more_to_play(entry)) me.ask(request::leave_tournament(entry.tournament_id()));
    }
  }
  if (is_in_a_friendly_series(me.status()) ||
      (me.in_match() && me.match()->info().has_series() && !me.match()->info().has_tournament())) {
    me.cancel(v1::ACTIVITY_SERIES);
  } else {
    me.resign();
  }
  // There is a rematch to decline only once the match has ended.
  await_answers(connection, me, deadline);
  if (me.status().has_rematch()) me.cancel(v1::ACTIVITY_REMATCH);
}

}  // namespace tilebout::client
