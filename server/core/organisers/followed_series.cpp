#include "server/core/organisers/followed_series.hpp"

#include "server/core/lobby/series_standing.hpp"

namespace tilebout::server {

void FollowedSeries::show(const v1::Series& series, Instant next_match_at) {
  Shown& shown = shown_[series.id()];
  shown.series = series;
  shown.next_match_at = next_match_at;
  shown.running = !series.finished();
  for (const PlayerId follower : shown.followers) lobby_.players.status_changed(follower);
  forget_if_idle(series.id());
}

RequestError FollowedSeries::serve(const Request& request) {
  const OnlinePlayer& player = request.player;
  const std::string& id = request.message.follow().series_id();
  if (const auto known = shown_.find(id); known != shown_.end()) {
    follow(player.id(), v1::Series{known->second.series});
    return std::nullopt;
  }
  using Found = std::optional<std::optional<StoredEvent>>;
  const auto on_read = [this](const Request& same, const Found& found) -> RequestError {
    if (!found) return storage_down();
    const auto standing = *found ? SeriesStanding::of(**found) : std::nullopt;
    if (!standing) return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such series");
    follow(same.player.id(), standing->shown);
    return std::nullopt;
  };
  lobby_.context.storage.read(
      Requester::for_list(player.session->origin().address, player.connection),
      [id](StoreReader& reader) { return reader.event(id); },
      lobby_.resume_request(request, on_read));
  return std::nullopt;
}

void FollowedSeries::cancel(const Cancellation& cancellation) {
  const auto followed = following_.find(cancellation.player);
  if (cancellation.activity != v1::ACTIVITY_FOLLOW || followed == following_.end()) return;
  if (cancellation.covers(followed->second)) unfollow(cancellation.player);
}

void FollowedSeries::describe(PlayerId player, v1::Status& status) const {
  const auto followed = following_.find(player);
  if (followed == following_.end()) return;
  const Shown& shown = shown_.at(followed->second);
  *status.mutable_followed() = with_countdown(shown.series, shown.next_match_at - lobby_.now);
}

void FollowedSeries::list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const {
  const auto followed = following_.find(player);
  if (followed == following_.end()) return;
  list.emplace_back().mutable_follow()->set_series_id(followed->second);
}

void FollowedSeries::follow(PlayerId player, const v1::Series& read) {
  unfollow(player);
  following_[player] = read.id();
  shown_.try_emplace(read.id(), Shown{read}).first->second.followers.insert(player);
  lobby_.players.status_changed(player);
}

void FollowedSeries::unfollow(PlayerId player) {
  const auto ended = following_.extract(player);
  if (!ended) return;
  shown_.at(ended.mapped()).followers.erase(player);
  forget_if_idle(ended.mapped());
  lobby_.players.status_changed(player);
}

void FollowedSeries::forget_if_idle(const std::string& id) {
  const Shown& shown = shown_.at(id);
  if (!shown.running && shown.followers.empty()) shown_.erase(id);
}

}  // namespace tilebout::server
