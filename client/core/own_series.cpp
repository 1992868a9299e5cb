#include "client/core/own_series.hpp"

#include <algorithm>

namespace tilebout::client {
namespace {

constexpr std::chrono::seconds follow_again_after{1};

}  // namespace

bool is_in_a_friendly_series(const v1::Status& status) {
  const v1::Series& series = status.series();
  if (!status.has_series() || series.finished()) return false;
  return series.players_size() != 2 ||
         std::ranges::none_of(status.entries(), [&](const v1::Entry& entry) {
           return entry.opponent().name() == series.players(status.side() == 0 ? 1 : 0).name();
         });
}

void OwnSeries::update(Participant& me, Instant now) {
  if (const auto& match = me.match(); match && match->seat() && match->info().id() != match_id_) {
    match_id_ = match->info().id();
    begin(match->info().has_tournament() ? "" : match->info().series().id());
  }
  const v1::Status& status = me.status();
  if (is_in_a_friendly_series(status) && !me.in_match()) begin(status.series().id());
  if (!running()) return;

  if (status.series().id() == id_) {
    series_ = status.series();
    side_ = status.side();
  } else if (status.followed().id() == id_) {
    const v1::Series& followed = status.followed();
    if (!series_ && followed.players_size() == 2) {
      side_ = followed.players(1).name() == me.player().value().name() ? 1 : 0;
    }
    series_ = followed;
  } else if (me.settled() && status.match_id().empty()) {
    follow(me, now);
  }
}

void OwnSeries::begin(const std::string& id) {
  if (id == id_) return;
  id_ = id;
  series_.reset();
  followed_at_.reset();
}

void OwnSeries::follow(Participant& me, Instant now) {
  const v1::ErrorCode refusal = me.refusal() ? me.refusal()->code() : v1::ERROR_CODE_UNSPECIFIED;
  if (followed_at_ &&
      (refusal == v1::ERROR_CODE_NOT_FOUND || refusal == v1::ERROR_CODE_BAD_MESSAGE)) {
    return begin({});
  }
  if (followed_at_ && now < *followed_at_ + follow_again_after) return;
  followed_at_ = now;
  me.ask(request::follow(id_));
}

}  // namespace tilebout::client
