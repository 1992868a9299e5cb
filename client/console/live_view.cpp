#include "client/console/live_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/audit.hpp"
#include "client/core/failure.hpp"
#include "client/core/invitation_wording.hpp"
#include "client/core/leaving.hpp"
#include "client/core/own_series.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "client/review/review_wording.hpp"
#include "engine/bots/master/game.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

// So that a server that never pauses cannot keep the keyboard from being read.
constexpr int most_notices_in_a_frame = 2'000;

Position before_the_start(const Rules& rules) {
  const Board board = *Board::empty(rules.board_size);
  return {.rules = rules, .boards = {board, board}, .clocks = {rules.time_limit, rules.time_limit}};
}

std::vector<Line> hold_overlay(const client::Mirror& match, Instant now) {
  const auto& hold = match.hold();
  if (match.result() || (!hold && match.position())) return {};
  const Line waiting{"Waiting for both to be ready", styles::banner};
  if (!hold) return {waiting};

  const auto left = std::chrono::ceil<std::chrono::seconds>(hold->until.value_or(now) - now);
  const std::string seconds = std::to_string(std::max<std::int64_t>(left.count(), 1));
  const Line clocks{"The clocks stand still", styles::alarm};
  switch (hold->reason) {
    case v1::HOLD_REASON_STORAGE:
      return {{"Paused: the server is in trouble", styles::alarm}, clocks};
    case v1::HOLD_REASON_COUNTDOWN:
      if (!hold->until) return {waiting};
      return {{match.position() ? "Going on in" : "Get ready", styles::banner},
              {seconds, styles::banner}};
    case v1::HOLD_REASON_PLAYERS:
      if (!hold->until) return {waiting};
      return {{"The server has restarted", styles::banner},
              {"Waiting up to " + seconds + " s for both players", styles::banner}};
    case v1::HOLD_REASON_UNSPECIFIED:
    case v1::HoldReason_INT_MIN_SENTINEL_DO_NOT_USE_:
    case v1::HoldReason_INT_MAX_SENTINEL_DO_NOT_USE_: break;
  }
  // A later release may have other reasons, and all that they share is this.
  return {{"Paused", styles::alarm}, clocks};
}

Line result_line(const client::Mirror& match) {
  const v1::Result& result = match.result().value();
  Line line{client::verdict_of(match.info(), result, match.seat()), styles::banner};
  if (!match.seat()) return line;
  if (result.has_winner()) {
    line.style = result.winner() == wire::to_wire(*match.seat()) ? styles::triumph : styles::alarm;
  }
  const std::string rating = client::rating_change_of(result, *match.seat());
  if (!rating.empty()) line.text += " " + rating;
  return line;
}

client::ClientOptions for_a_screen(client::ClientOptions options) {
  options.wants_status = options.probes = true;
  return options;
}

}  // namespace

LiveView::LiveView(client::ClientOptions options)
    : server_(options.server),
      client_(for_a_screen(std::move(options))),
      me_([this](const v1::ClientMessage& message) { client_.send(message); }),
      runs_([this](const v1::ClientMessage& message) { client_.send(message); }),
      run_checks_(server_) {}

void LiveView::update(Instant now) {
  for (int i = 0; i < most_notices_in_a_frame; ++i) {
    const auto notice = client_.next({});
    if (!notice) break;
    take(*notice, now);
  }
  runs_.update(now);
  for (client::RunMirror& ended : runs_.take_ended()) run_checks_.add(std::move(ended));
  run_checks_.update();
  if (check_.valid() && check_.wait_for(std::chrono::seconds{}) == std::future_status::ready) {
    finish_check();
  }
}

MatchPicture LiveView::picture(Instant now) const {
  const client::Mirror& match = me_.match().value();
  MatchPicture picture{.info = match.info(),
                       .position = match.position().value_or(before_the_start(match.rules())),
                       .time = match.time_at(now),
                       .you = match.seat(),
                       .away = {match.is_away(Seat::first), match.is_away(Seat::second)},
                       .recent = recent_,
                       .overlay = hold_overlay(match, now)};
  if (match.result()) {
    picture.status = result_line(match);
    picture.detail = fairness_;
  } else {
    picture.series_score =
        client::series_score_of(match.info(), match.seat().value_or(Seat::first), {});
    if (!match.position()) picture.status = {client::limits_of(match.rules()), styles::strong};
    if (me_.reconnecting()) {
      picture.overlay = {{"Connection lost. Reconnecting...", styles::alarm}};
    } else if (offline()) {
      picture.overlay = {{"No answer from the server...", styles::alarm}};
    }
  }
  if (Line line = set_aside(); !line.text.empty()) picture.detail = std::move(line);
  if (Line line = trouble(); !line.text.empty()) picture.detail = std::move(line);
  return picture;
}

bool LiveView::can_review() const {
  const std::optional<client::Mirror>& match = me_.match();
  return match && match->result() && !client::is_set_aside(*match->result()) && match->position() &&
         match->position()->seq > 0 && bots::game_of(*match->position()) != nullptr;
}

std::string LiveView::next_for(v1::Entry entry, Instant now) const {
  // A server that is down forfeits nobody.
  if (offline() && entry.has_opponent()) entry.clear_in_ms();
  const bool busy = playing() || client::is_in_a_friendly_series(me_.status());
  return client::next_for(entry, std::chrono::floor<MatchTime>(now - status_heard_at_), busy);
}

Line LiveView::trouble() const {
  if (me_.reconnecting()) return {"Reconnecting: " + me_.reconnecting()->cause, styles::bad};
  if (offline()) return {"No answer from the server. Still trying.", styles::bad};
  if (me_.refusal()) return {"Refused: " + wire::printable(me_.refusal()->message()), styles::bad};
  return {};
}

std::vector<Line> LiveView::series_lines(const v1::Series& series, std::optional<std::uint32_t> you,
                                         Instant now) const {
  std::vector<Line> lines{{client::standing_of(series, you), styles::banner}};
  std::string more = series.finished() ? client::why_cut_short(series, you) : "";
  if (series.has_next_match_in_ms()) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(
        status_heard_at_ + MatchTime{series.next_match_in_ms()} - now);
    more = left.count() > 0 && !offline() ? fmt::format("Next match in {} s", left.count())
                                          : "Waiting for the next match";
  }
  if (!more.empty()) lines.push_back({std::move(more), styles::banner});
  return lines;
}

std::vector<Line> LiveView::series_overlay(const v1::Series& series,
                                           std::optional<std::uint32_t> you, Instant now) const {
  const client::Mirror& match = me_.match().value();
  const bool counted = std::ranges::any_of(series.matches(), [&](const v1::Series::Match& one) {
    return one.id() == match.info().id() && one.reason() != v1::END_REASON_UNSPECIFIED;
  });
  return match.result() && counted ? series_lines(series, you, now) : std::vector<Line>{};
}

std::string LiveView::summary_of_runs() const {
  std::string text = run_checks_.summary();
  if (!runs_.has_open_run() || runs_.run()->position().moves == 0) return text;
  const RunPosition& run = runs_.run()->position();
  return text + fmt::format("Your run on {} is still open, with {} points after {} moves.\n",
                            run.kind->name, run.score, run.moves);
}

void LiveView::leave() { client::leave(client_, me_); }

Line LiveView::set_aside() const {
  if (!me_.set_aside()) return {};
  return {client::set_aside_notice(*me_.set_aside()), styles::bad};
}

void LiveView::take(const client::Notice& notice, Instant now) {
  const auto* message = std::get_if<v1::ServerMessage>(&notice);
  const std::optional<Position> before = me_.in_match() ? me_.match()->position() : std::nullopt;
  const bool was_in_match = me_.in_match();
  me_.handle(notice, now);
  runs_.handle(notice, now);
  if (message != nullptr && message->has_welcome()) welcome_ = message->welcome();
  if (message != nullptr && message->has_status()) status_heard_at_ = now;
  if (message != nullptr && message->has_tournament()) tournament_heard_at_ = now;
  if (message == nullptr || !me_.match()) return;

  const client::Mirror& match = *me_.match();
  if (message->has_delta() && before && match.position()->seq == before->seq + 1) {
    recent_.add(*before, match.seen().events.back(), now);
  }
  if (message->has_snapshot() || message->has_match_found()) recent_ = {};
  if (was_in_match && match.result()) start_check(match);
}

// On another thread, since it may have to fetch the moves that were missed.
void LiveView::start_check(const client::Mirror& match) {
  if (check_.valid()) finish_check();
  if (fairness_.style == styles::bad) earlier_failure_ = summary_;
  review_hint_ = can_review() ? client::how_to_review(server_, match.info().id()) : "";
  if (client::is_set_aside(match.result().value())) {
    summary_ = client::set_aside_notice(match.info().id()) + "\n";
    fairness_ = {"It counts for nobody.", styles::quiet};
    return;
  }
  summary_ = fmt::format("{}\nMatch {}: {} to {}.\n", result_line(match).text,
                         wire::printable(match.info().id()),
                         match.result()->scores(index_of(match.seat().value_or(Seat::first))),
                         match.result()->scores(1 - index_of(match.seat().value_or(Seat::first))));
  fairness_ = {"Checking the seed...", styles::quiet};
  check_ = std::async(std::launch::async, [match, server = server_]() -> Line {
    try {
      const auto difference = client::audit(match, server);
      return {client::fairness_of(difference), difference ? styles::bad : styles::plain};
    } catch (const client::Failure& failure) {
      return {std::string{"Not checked: "} + failure.what(), styles::bad};
    }
  });
}

void LiveView::finish_check() {
  fairness_ = check_.get();
  summary_ += fairness_.text + "\n";
}

}  // namespace tilebout::console
