#include "client/core/series_wording.hpp"

#include <fmt/format.h>

#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

bool is_whole(const v1::Series& series) {
  return series.players_size() == 2 && series.wins_size() == 2 && series.winner() < 2;
}

std::string subject_of(const v1::Series& series, std::uint32_t side,
                       std::optional<std::uint32_t> you) {
  return side == you ? "You" : name_of(series.players(static_cast<int>(side)));
}

std::string wins_from(const v1::Series& series, std::uint32_t side) {
  const int first = side == 0 ? 0 : 1;
  return fmt::format("{}-{}", series.wins(first), series.wins(1 - first));
}

}  // namespace

std::string title_of(const v1::Rules& rules, std::uint32_t first_to) {
  const auto known = wire::requested_rules(rules, {});
  return (known ? title_of(*known) : "A mode that this release lacks") +
         (first_to > 0 ? fmt::format(", first to {}", first_to) : "");
}

std::string series_score_of(const v1::MatchInfo& info, Seat first,
                            const std::optional<v1::Result>& result) {
  if (info.series().wins_size() != 2) return {};
  const auto wins_of = [&](Seat seat) {
    const bool won = result && result->has_winner() && result->winner() == wire::to_wire(seat);
    return info.series().wins(index_of(seat)) + (won ? 1 : 0);
  };
  return fmt::format("Series {}-{}, first to {}", wins_of(first), wins_of(other(first)),
                     info.series().first_to());
}

std::string standing_of(const v1::Series& series, std::optional<std::uint32_t> you) {
  if (!is_whole(series)) return series.finished() ? "The series is over." : "The series goes on.";
  if (!series.finished()) {
    const std::string goal = fmt::format(", first to {}.", series.first_to());
    if (series.wins(0) == series.wins(1)) return "Level at " + wins_from(series, 0) + goal;
    const std::uint32_t leader = series.wins(0) > series.wins(1) ? 0 : 1;
    const std::string lead = !you            ? subject_of(series, leader, you) + " leads "
                             : leader == you ? "You lead "
                                             : "You trail ";
    return lead + wins_from(series, you.value_or(leader)) + goal;
  }
  if (series.end() == v1::SERIES_END_CALLED_OFF) return "The series is called off.";
  if (!series.has_winner()) {
    return (series.end() == v1::SERIES_END_MATCH_LIMIT ? "The series is drawn "
                                                       : "The series ends at ") +
           wins_from(series, you.value_or(0)) + ".";
  }
  const std::string lead = !you ? subject_of(series, series.winner(), you) + " wins"
                           : series.winner() == you ? "You win"
                                                    : "You lose";
  return lead + " the series " + wins_from(series, you.value_or(series.winner())) + ".";
}

std::string why_cut_short(const v1::Series& series, std::optional<std::uint32_t> you) {
  if (!is_whole(series)) return {};
  const std::string loser = subject_of(series, 1 - series.winner(), you);
  if (series.end() == v1::SERIES_END_LEFT && series.has_winner()) return loser + " left.";
  if (series.end() == v1::SERIES_END_NO_SHOW) {
    return series.has_winner() ? loser + " did not come." : "Neither player came.";
  }
  if (series.end() == v1::SERIES_END_CALLED_OFF) return "Its first match never started.";
  return series.end() == v1::SERIES_END_MATCH_LIMIT ? "It reached its limit of matches." : "";
}

std::string report_of(const v1::Series& series, std::optional<std::uint32_t> you,
                      const Address& server) {
  const std::string why = why_cut_short(series, you);
  return fmt::format("{} {}{}://{}{}/#/series/{}", standing_of(series, you),
                     why.empty() ? "" : why + " ", server.tls ? "https" : "http",
                     server.authority(), server.prefix, wire::printable(series.id()));
}

std::string outcome_of(const v1::Series& series, const v1::Series::Match& match) {
  if (match.reason() == v1::END_REASON_UNSPECIFIED) return "being played";
  const bool won = match.has_winner() && match.winner() < 2 && is_whole(series);
  std::string lead = won ? subject_of(series, match.winner(), {}) + " wins" : "drawn";
  if (match.reason() == v1::END_REASON_ABORTED) return won ? lead + " by withdrawal" : "aborted";
  if (match.scores_size() != 2) return lead;
  const int first = won ? static_cast<int>(match.winner()) : 0;
  return fmt::format("{}, {} to {}", lead, match.scores(first), match.scores(1 - first));
}

}  // namespace tilebout::client
