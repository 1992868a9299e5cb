#include "server/core/organisers/tournament/feed.hpp"

#include <algorithm>

#include "server/core/organisers/tournament/views.hpp"

namespace tilebout::server::tournament {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t told_at_once = 16;
constexpr Duration between_tellings = 8ms;

// A tournament's followers share this, as if each entrant were one. It is counted in JSON, which is
// the longer form.
constexpr std::int64_t bytes_a_second_for_all = 1'000'000;
constexpr std::int64_t most_who_share = 1'000;
constexpr Duration between_views = 200ms;

Duration time_between_recounts(const StoredTournament& tournament) {
  const Duration time =
      2ms * std::ssize(tournament.entrants) + 40us * std::ssize(tournament.pairings);
  return time < 100ms ? Duration{} : std::min<Duration>(time, 2s);
}

}  // namespace

Feed::Feed(const TournamentContext& context, const Pairings& pairings)
    : context_(context), pairings_(pairings), lobby_(context.lobby) {
  recount();
}

void Feed::on_changed() {
  changed_ = true;
  if (view_.state() == context_.record.stored().state) return;
  recount();
  send_from_ = lobby_.now;
}

std::optional<Instant> Feed::step() {
  const Instant now = lobby_.now;
  if (changed_ && recount_from_ <= now) recount();
  if (unsent_ && send_from_ <= now) begin_sending_view();
  if (is_telling() && tell_from_ <= now) tell_a_few();
  const auto at = [](bool wanted, Instant time) {
    return wanted ? std::optional{time} : std::nullopt;
  };
  return sooner(sooner(at(changed_, recount_from_), at(unsent_, send_from_)),
                at(is_telling(), tell_from_));
}

void Feed::add_follower(PlayerId player) {
  followers_.insert(player);
  lobby_.players.tell(player, message());
}

void Feed::remove_follower(PlayerId player) {
  followers_.erase(player);
  awaiting_view_.erase(player);
}

Tally Feed::tally_of(Number entrant) const {
  return entrant < standings_.tallies.size() ? standings_.tallies[entrant] : Tally{};
}

v1::ServerMessage Feed::message() const {
  v1::Tournament view = view_;
  update_countdowns(view, context_.record.stored(), lobby_.context.runtime.wall_time());
  for (v1::Pairing& pairing : *view.mutable_current()) pairings_.describe_wait(pairing);
  return say::tournament(std::move(view));
}

void Feed::recount() {
  const StoredTournament& tournament = context_.record.stored();
  standings_ = Standings::of(tournament);
  view_ = view_of(tournament, standings_, rows_for_a_follower, lobby_.context.runtime.wall_time());
  changed_ = false;
  recount_from_ = lobby_.now + time_between_recounts(tournament);
  unsent_ = !followers_.empty();
  if (untold_ == 0) last_told_ = 0;
  untold_ = tournament.entrants.size();
}

void Feed::begin_sending_view() {
  const Announcement& view = being_sent_.emplace(message());
  awaiting_view_ = followers_;
  const std::int64_t sharing =
      std::min(std::max<std::int64_t>(std::ssize(followers_), view_.entrants()), most_who_share);
  const std::int64_t bytes = sharing * std::ssize(view.encoded(wire::Form::json));
  unsent_ = false;
  send_from_ = lobby_.now + std::max(Duration{1s} * bytes / bytes_a_second_for_all, between_views);
}

void Feed::tell_a_few() {
  for (std::size_t told = 0; told < told_at_once && is_telling(); ++told) {
    if (untold_ > 0) {
      const std::vector<StoredEntrant>& entrants = context_.record.stored().entrants;
      last_told_ = (last_told_ == 0 ? entrants.size() : last_told_) - 1;
      lobby_.players.status_changed(entrants[last_told_].player);
      --untold_;
    }
    if (awaiting_view_.empty()) continue;
    const PlayerId follower = awaiting_view_.extract(awaiting_view_.begin()).value();
    lobby_.players.find(follower)->session->send(being_sent_.value(), Priority::when_free);
  }
  tell_from_ = is_telling() ? lobby_.now + between_tellings : lobby_.now;
}

}  // namespace tilebout::server::tournament
