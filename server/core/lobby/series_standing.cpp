#include "server/core/lobby/series_standing.hpp"

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/storage/damage.hpp"

namespace tilebout::server {
namespace {

constexpr std::uint32_t matches_for_each_win = 3;

void end_series(v1::Series& series, v1::SeriesEnd end, std::optional<std::uint32_t> winner) {
  series.set_finished(true);
  series.set_end(end);
  winner ? series.set_winner(*winner) : series.clear_winner();
}

bool is_in_a_match(const v1::Series& series) {
  return !series.matches().empty() &&
         series.matches().rbegin()->reason() == v1::END_REASON_UNSPECIFIED;
}

bool is_at_its_limit(const SeriesStanding& standing) {
  const std::uint32_t usual = std::max(matches_for_each_win * standing.by_side.first_to(), 1U);
  const bool goes_on = standing.by_side.terms.needs_winner() && !standing.leader();
  return standing.matches_counted >= usual + (goes_on ? SeriesStanding::most_replays : 0);
}

std::uint32_t side_of(std::uint32_t seat, const v1::Series::Match& match) {
  return (seat + match.first_seat()) % 2;
}

// A damaged match is shown, and counts, as one that the server aborted.
v1::Series::Match summary_in_series(const StoredMatch& match) {
  v1::Series::Match summary;
  summary.set_id(match.id());
  summary.set_first_seat(match.opening.terms().place().first_seat() % 2);
  if (damage_in(match)) {
    summary.set_reason(v1::END_REASON_ABORTED);
  } else if (const auto& result = match.result) {
    summary.set_reason(result->reason());
    for (const std::uint32_t side : {0U, 1U}) {
      summary.add_scores(result->scores(static_cast<int>(side_of(side, summary))));
    }
    if (result->has_winner()) summary.set_winner(side_of(result->winner(), summary));
  }
  return summary;
}

// For a series that goes on. Returns whether the match counts.
bool judge(const StoredMatch& match, std::uint32_t place, v1::Series::Match& summary,
           v1::Series& series) {
  if (!match.result || damage_in(match)) return false;
  if (!match.result->has_no_start()) return summary.reason() != v1::END_REASON_ABORTED;
  const v1::NoStart& no_start = match.result->no_start();
  const auto other_side = [&](std::uint32_t seat) { return 1 - side_of(seat, summary); };
  const bool stands_alone = !match.opening.info().has_tournament();
  if (stands_alone && place == 0) {
    end_series(series, v1::SERIES_END_CALLED_OFF, std::nullopt);
  } else if (stands_alone && !no_start.absent().empty()) {
    end_series(series, v1::SERIES_END_NO_SHOW, std::nullopt);
    if (no_start.absent_size() == 1) series.set_winner(other_side(no_start.absent(0)));
  } else if (!no_start.withdrew().empty()) {
    summary.set_winner(other_side(no_start.withdrew(0)));
  }
  return summary.has_winner();
}

std::optional<Plan> plan_by_side(const StoredEvent& event) {
  for (const auto& [place, match] : event.matches) {
    if (damage_in({match.number, match.opening}) || !match.opening.info().has_series()) continue;
    Plan plan = plan_in(match.opening);
    if (plan.terms.place().first_seat() % 2 != 0) std::swap(plan.seats.first, plan.seats.second);
    return plan;
  }
  return std::nullopt;
}

}  // namespace

std::optional<SeriesStanding> SeriesStanding::of(const StoredEvent& event) {
  auto plan = plan_by_side(event);
  return plan ? std::optional{of(event, std::move(*plan))} : std::nullopt;
}

SeriesStanding SeriesStanding::of(const StoredEvent& event, Plan by_side) {
  SeriesStanding standing{.by_side = std::move(by_side)};
  const std::uint32_t first_to = standing.by_side.first_to();
  v1::Series& series = standing.shown;
  series.set_id(event.id);
  series.set_first_to(first_to);
  *series.mutable_rules() = wire::to_wire(standing.by_side.rules);
  for (const Seat side : both_seats) {
    *series.add_players() = standing.by_side.seats[side].shown;
    series.add_wins(0);
  }

  int replays = 0;
  for (const auto& [place, match] : event.matches) {
    series.add_match_ids(match.id());
    v1::Series::Match& summary = *series.add_matches() = summary_in_series(match);
    if (series.finished() || summary.reason() == v1::END_REASON_UNSPECIFIED) continue;
    judge(match, place, summary, series) ? ++standing.matches_counted : ++replays;
    if (summary.has_winner()) ++series.mutable_wins()->at(static_cast<int>(summary.winner()));
    if (series.finished()) continue;
    if (std::max(series.wins(0), series.wins(1)) >= std::max(first_to, 1U)) {
      end_series(series, v1::SERIES_END_WON, standing.leader());
    } else if (is_at_its_limit(standing) || replays >= most_replays) {
      end_series(series, v1::SERIES_END_MATCH_LIMIT, standing.leader());
    }
  }

  // A verdict that is stored has been announced, and stands whatever the matches say.
  stored::SeriesVerdict verdict;
  if (verdict.ParseFromString(event.state) && verdict.end() != v1::SERIES_END_UNSPECIFIED &&
      v1::SeriesEnd_IsValid(verdict.end())) {
    end_series(series, verdict.end(), std::nullopt);
    if (verdict.has_winner()) series.set_winner(verdict.winner() % 2);
  }
  return standing;
}

bool SeriesStanding::has_live_match() const { return is_in_a_match(shown); }

std::optional<std::uint32_t> SeriesStanding::leader() const {
  if (shown.wins(0) == shown.wins(1)) return std::nullopt;
  return shown.wins(0) > shown.wins(1) ? 0 : 1;
}

Plan SeriesStanding::next_match(std::uint32_t place) const {
  const std::uint32_t first_seat = matches_counted % 2;
  Plan plan{.seats = by_side.seats,
            .rules = by_side.rules,
            .rated = by_side.rated,
            .house_level = by_side.house_level,
            .tournament = by_side.tournament};
  if (first_seat != 0) std::swap(plan.seats.first, plan.seats.second);
  for (const Seat seat : both_seats) plan.seats[seat].came_by = v1::ACTIVITY_UNSPECIFIED;
  if (by_side.series) {
    v1::SeriesScore& score = plan.series.emplace();
    score.set_id(shown.id());
    score.set_first_to(shown.first_to());
    for (const std::uint32_t seat : {0U, 1U}) {
      score.add_wins(shown.wins(static_cast<int>((seat + first_seat) % 2)));
    }
  }
  stored::Terms::Place& where = *plan.terms.mutable_place() = by_side.terms.place();
  where.set_event(shown.id());
  where.set_number(place);
  where.set_first_seat(first_seat);
  plan.terms.set_no_show_forfeits(true);
  plan.terms.set_needs_winner(by_side.terms.needs_winner());
  return plan;
}

std::string series_verdict(v1::SeriesEnd end, std::optional<std::uint32_t> winner) {
  stored::SeriesVerdict verdict;
  verdict.set_end(end);
  if (winner) verdict.set_winner(*winner);
  return verdict.SerializeAsString();
}

v1::Series with_countdown(v1::Series series, Duration until_next_match) {
  if (!series.finished() && !is_in_a_match(series)) {
    const Duration left = std::max(until_next_match, Duration{});
    series.set_next_match_in_ms(wire::to_wire(std::chrono::ceil<MatchTime>(left)));
  }
  return series;
}

}  // namespace tilebout::server
