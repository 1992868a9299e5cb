#include "client/bot/match_reports.hpp"

#include <fmt/format.h>

#include "client/core/audit.hpp"
#include "client/core/failure.hpp"
#include "client/core/http.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr int most_tries_to_fetch = 10;
constexpr std::chrono::seconds between_tries{1};

int Tally::*count_of(const Mirror& match) {
  const v1::Result& result = match.result().value();
  if (match.info().has_series()) return nullptr;
  if (!result.has_winner())
    return result.reason() == v1::END_REASON_ABORTED ? nullptr : &Tally::drawn;
  const auto seat = static_cast<std::uint32_t>(index_of(match.seat().value()));
  return result.winner() == seat ? &Tally::won : &Tally::lost;
}

int Tally::*count_of(const v1::Series& series, std::uint32_t side) {
  if (series.has_winner()) return series.winner() == side ? &Tally::won : &Tally::lost;
  return series.end() == v1::SERIES_END_CALLED_OFF ? nullptr : &Tally::drawn;
}

std::string line_of(const Mirror& match, const std::string& fairness) {
  const v1::Result& result = match.result().value();
  const Seat seat = match.seat().value();
  const std::string rating = rating_change_of(result, seat);
  const std::string series =
      result.reason() == v1::END_REASON_ABORTED ? "" : series_score_of(match.info(), seat, result);
  const std::string round = tournament_round_of(match.info());
  return fmt::format("{} {} against {}{}, {} to {}. {}{}{} {}", wire::printable(match.info().id()),
                     title_of(match.rules()), name_of(match.info().players(index_of(other(seat)))),
                     round.empty() ? "" : " in " + round, result.scores(index_of(seat)),
                     result.scores(index_of(other(seat))), verdict_of(match.info(), result, seat),
                     rating.empty() ? "" : " Rating " + rating + ".",
                     series.empty() ? "" : " " + series + ".", fairness);
}

}  // namespace

void MatchReports::add(const Mirror& ended) {
  const std::string& id = ended.info().id();
  if (ended.info().has_series() && !added_.insert(id).second) return;
  if (is_set_aside(ended.result().value())) {
    due_.push_back({.line = set_aside_notice(id)});
  } else {
    due_.push_back({.match_id = id, .seen = ended});
  }
}

void MatchReports::add(const v1::Series& series, std::uint32_t side, const std::string& awaited) {
  if (series.id() == reported_series_) return;
  for (const v1::Series::Match& match : series.matches()) {
    if (match.id() == awaited || match.reason() == v1::END_REASON_UNSPECIFIED) break;
    if (!added_.insert(match.id()).second) continue;
    if (match.reason() == v1::END_REASON_ABORTED) {
      due_.push_back({.line = wire::printable(match.id()) + " Aborted while the bot was away."});
      continue;
    }
    Report& report = due_.emplace_back();
    report.match_id = match.id();
    report.seat = match.first_seat() == side ? Seat::first : Seat::second;
    if (interrupted_ && interrupted_->info().id() == match.id()) report.seen = interrupted_;
  }
  if (!series.finished() || !awaited.empty()) return;
  due_.push_back({.line = report_of(series, side, server_), .counts_as = count_of(series, side)});
  reported_series_ = series.id();
  added_.clear();
}

void MatchReports::print(Instant now) {
  for (; !due_.empty() && now >= next_try_; due_.pop_front()) {
    Report& report = due_.front();
    std::optional<Difference> difference;
    try {
      if (!report.match_id.empty()) difference = complete(report);
    } catch (const Failure& failure) {
      if (++failed_tries_ < most_tries_to_fetch) {
        next_try_ = now + between_tries;
        return;
      }
      if (!report.seen || !report.seen->info().has_tournament()) throw;
      report.line = line_of(*report.seen, std::string{"Not checked: "} + failure.what());
    }
    failed_tries_ = 0;
    out_ << report.line << std::endl;
    if (difference) {
      throw Failure{fmt::format("match {} does not verify: {}", wire::printable(report.match_id),
                                difference->message)};
    }
    if (report.counts_as != nullptr) ++(tally_.*report.counts_as);
  }
}

// Checks the match, and fills in its line and how it counts.
std::optional<Difference> MatchReports::complete(Report& report) const {
  std::optional<Difference> difference;
  if (report.seen && report.seen->result()) {
    difference = audit(*report.seen, server_);
  } else {
    const v1::Replay replay = fetch_replay(server_, report.match_id);
    if (!report.seen) {
      auto opened = Mirror::open(replay.match(), report.seat);
      if (!opened) throw Failure{"a replay makes no sense: " + opened.error().cause};
      report.seen = std::move(*opened);
    }
    v1::ServerMessage ended;
    ended.mutable_match_ended()->set_match_id(report.seen->info().id());
    *ended.mutable_match_ended()->mutable_result() = replay.result();
    if (const auto complaint = report.seen->apply(ended, {})) {
      throw Failure{"a replay makes no sense: " + complaint->cause};
    }
    difference = audit(*report.seen, replay.moves());
  }
  report.line = line_of(*report.seen, fairness_of(difference));
  report.counts_as = count_of(*report.seen);
  return difference;
}

}  // namespace tilebout::client
