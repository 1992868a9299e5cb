#include "server/core/organisers/series/series_organiser.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::server {
namespace {

constexpr std::size_t series_id_bytes = 8;

// For a next match that cannot open just now.
constexpr std::chrono::seconds series_retry_interval{1};

// If this fails, the next lobby finds the series open, and closes it.
Write closing_series(const std::string& id, const std::string& state) {
  return {[id, state](Store& store) { store.close_event(id, state); }, [](bool /*either way*/) {}};
}

// Empty if the match is in no series.
std::string series_id_in(const stored::Terms& terms) {
  return terms.place().kind() == series_kind ? terms.place().event() : "";
}

}  // namespace

void SeriesOrganiser::open(Plan plan, Ticket ticket) {
  if (plan.series) {
    const std::string id = wire::to_hex(lobby_.context.runtime.random_bytes(series_id_bytes));
    plan.series->set_id(id);
    plan.series->add_wins(0);
    plan.series->add_wins(0);
    plan.terms.mutable_place()->set_kind(std::string{series_kind});
    plan.terms.mutable_place()->set_event(id);
  }
  lobby_.matches.open(std::move(plan), std::move(ticket));
}

void SeriesOrganiser::restore(const transactions::SavedLobby& saved) {
  for (StoredEvent rows : saved.events) {
    if (rows.kind != series_kind) continue;
    lobby_.matches.reconcile(rows);
    const std::string id = rows.id;
    const Shared series = series_in(std::move(rows));
    const auto is_taken = [&](Seat side) {
      return engages(series->standing.by_side.seats[side].id);
    };
    if (series && (series->finished() || std::ranges::none_of(both_seats, is_taken))) {
      take_up(series);
    } else {
      spdlog::error("series {} is called off: its rows are damaged", wire::printable(id));
      lobby_.context.storage.submit(closing_series(id, series_verdict(v1::SERIES_END_CALLED_OFF)));
    }
  }
}

void SeriesOrganiser::cancel(const Cancellation& cancellation) {
  const PlayerId id = cancellation.player;
  if (cancellation.activity != v1::ACTIVITY_SERIES) return;
  const Shared series = find_playing(id);
  if (!series || series->closing || !cancellation.covers(series->rows.id)) return;
  const Seat side = series->standing.by_side.seat_of(id).value();
  end_early(series, v1::SERIES_END_LEFT, other(side), cancellation.ticket);
  if (lobby_.matches.of(id) != nullptr) lobby_.matches.withdraw(id, true);
}

void SeriesOrganiser::on_availability(PlayerId player) {
  const Shared series = find_playing(player);
  if (!series) return;
  if (!series->finished()) {
    next_steps_.set(series->rows.id, lobby_.now);
  } else if (lobby_.players.find(player) == nullptr) {
    absences_.set(player, lobby_.now + lobby_.context.settings.return_timeout);
  }
}

void SeriesOrganiser::on_planned(const Plan& plan) {
  for (const Seat seat : both_seats) {
    const PlayerId id = plan.seats[seat].id;
    if (engages(id)) continue;
    playing_.erase(id);
    absences_.clear(id);
  }
}

void SeriesOrganiser::on_opened(const StoredMatch& match) {
  const std::string id = series_id_in(match.opening.terms());
  if (id.empty()) return;
  const std::uint32_t place = match.opening.terms().place().number();
  if (const Shared series = find_running(id)) {
    series->opening = false;
    series->rows.matches[place] = match;
    update(series);
  } else if (const Shared first =
                 series_in({.id = id, .kind = std::string{series_kind}, .matches = {{0, match}}})) {
    take_up(first);
  }
}

void SeriesOrganiser::on_report(const Report& report) {
  const std::string id = series_id_in(report.plan.terms);
  if (id.empty()) return;
  const Shared series = find_running(id);
  if (!series) {
    if (report.opened) return;
    return lobby_.context.storage.submit(
        closing_series(id, series_verdict(v1::SERIES_END_CALLED_OFF)));
  }
  series->opening = false;
  for (auto& [place, match] : series->rows.matches) {
    if (match.id() == report.match_id) match.result = report.result;
  }
  const Duration pause = report.opened ? lobby_.context.settings.pause() : series_retry_interval;
  series->awaited_since = series->pause_ends = lobby_.now + pause;
  update(series);
}

void SeriesOrganiser::wake() {
  while (const auto id = next_steps_.take_due(lobby_.now)) {
    const Shared series = find_running(*id);
    if (series && series->between_matches()) take_next_step(series);
  }
  while (const auto absentee = absences_.take_due(lobby_.now)) playing_.erase(*absentee);
}

bool SeriesOrganiser::engages(PlayerId player) const {
  const Shared series = find_playing(player);
  return series && !series->finished();
}

void SeriesOrganiser::describe(PlayerId player, v1::Status& status) const {
  const Shared series = find_playing(player);
  if (!series) return;
  *status.mutable_series() =
      with_countdown(series->standing.shown, series->pause_ends - lobby_.now);
  status.set_side(index_of(series->standing.by_side.seat_of(player).value()));
}

SeriesOrganiser::Shared SeriesOrganiser::series_in(StoredEvent rows) {
  auto standing = SeriesStanding::of(rows);
  if (!standing) return nullptr;
  const std::uint32_t next_place = rows.matches.rbegin()->first + 1;
  return std::make_shared<Series>(Series{std::move(rows), std::move(*standing), next_place});
}

SeriesOrganiser::Shared SeriesOrganiser::find_playing(PlayerId player) const {
  const auto found = playing_.find(player);
  return found == playing_.end() ? nullptr : found->second;
}

SeriesOrganiser::Shared SeriesOrganiser::find_running(const std::string& id) const {
  const auto found = running_.find(id);
  return found == running_.end() ? nullptr : found->second;
}

void SeriesOrganiser::take_up(const Shared& series) {
  running_[series->rows.id] = series;
  series->awaited_since = series->pause_ends = lobby_.now + lobby_.context.settings.pause();
  for (const Seat side : both_seats) {
    const PlayerId id = series->standing.by_side.seats[side].id;
    if (id == PlayerId::house || engages(id)) continue;
    playing_[id] = series;
    absences_.clear(id);
  }
  update(series);
}

// After any change to its rows.
void SeriesOrganiser::update(const Shared& series) {
  const std::string& id = series->rows.id;
  SeriesStanding standing = SeriesStanding::of(series->rows).value();
  // An early end that is still being stored will stand, so no other is shown meanwhile.
  if (series->closing && series->rows.state.empty()) {
    standing.shown.clear_finished();
    standing.shown.clear_end();
    standing.shown.clear_winner();
  }
  series->standing = std::move(standing);
  const v1::Series& now = series->standing.shown;
  if (now.finished() && !std::exchange(series->closing, true)) {
    series->rows.state =
        series_verdict(now.end(), now.has_winner() ? std::optional{now.winner()} : std::nullopt);
    lobby_.context.storage.submit(closing_series(id, series->rows.state));
  }
  for (const Seat side : both_seats) {
    lobby_.players.availability_changed(series->standing.by_side.seats[side].id);
  }
  followers_.show(now, series->pause_ends);
  if (now.finished() && !series->opening && !series->standing.has_live_match()) running_.erase(id);
}

// The next match opens once anybody is there, and then waits its minute for the other.
void SeriesOrganiser::take_next_step(const Shared& series) {
  const std::string& id = series->rows.id;
  if (lobby_.now < series->pause_ends) return next_steps_.set(id, series->pause_ends);

  const BySeat<Entrant>& sides = series->standing.by_side.seats;
  const auto is_here = [&](Seat side) {
    return sides[side].id != PlayerId::house &&
           lobby_.availability(sides[side].id) != v1::AVAILABILITY_AWAY;
  };
  const auto minute = lobby_.context.settings.return_timeout;
  if (std::ranges::none_of(both_seats, is_here)) {
    const Instant limit = series->awaited_since + minute;
    if (lobby_.now < limit) return next_steps_.set(id, limit);
    const std::optional<Seat> house = series->standing.by_side.seat_of(PlayerId::house);
    return end_early(series, v1::SERIES_END_NO_SHOW, house, nullptr);
  }

  Plan plan = series->standing.next_match(series->next_place);
  const auto is_playing = [&](Seat side) { return lobby_.matches.of(sides[side].id) != nullptr; };
  if (std::ranges::any_of(both_seats, is_playing) ||
      lobby_.matches.refusal_to_open(plan.house_level > 0)) {
    series->awaited_since = lobby_.now;
    return next_steps_.set(id, lobby_.now + series_retry_interval);
  }
  plan.terms.set_ready_timeout_ms(wire::to_wire(minute));
  ++series->next_place;
  series->opening = true;
  lobby_.matches.open(std::move(plan), nullptr);
}

// A write that fails by itself must not hold the players for ever, so the end stands either way.
void SeriesOrganiser::end_early(const Shared& series, v1::SeriesEnd end, std::optional<Seat> winner,
                                const Ticket& ticket) {
  series->closing = true;
  const std::string state =
      series_verdict(end, winner ? std::optional{wire::to_wire(*winner)} : std::nullopt);
  Write write = closing_series(series->rows.id, state);
  write.done = lobby_.on_strand([this, series, state, ticket](bool /*either way*/) {
    series->rows.state = state;
    update(series);
  });
  lobby_.context.storage.submit(std::move(write));
}

}  // namespace tilebout::server
