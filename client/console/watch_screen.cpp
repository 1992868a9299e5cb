#include "client/console/watch_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/failure.hpp"
#include "client/core/http.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr std::chrono::seconds list_lifetime{2};
constexpr int most_pages = 20;
constexpr std::chrono::seconds ask_again_after{1};

v1::LiveMatches fetch_pages(const client::Address& server, int pages) {
  v1::LiveMatches all = client::fetch_live_matches(server);
  while (--pages > 0 && !all.next_page().empty()) {
    const std::string page = all.next_page();
    all.clear_next_page();
    all.MergeFrom(client::fetch_live_matches(server, page));
  }
  return all;
}

std::string listing_of(const v1::MatchInfo& info) {
  const auto rules = wire::rules_of(info);
  if (!rules || info.players_size() != 2) return "A match that this release cannot show";
  const std::string series = client::series_score_of(info, Seat::first, {});
  const std::string round = client::tournament_round_of(info);
  return fmt::format("{:<20} {} against {}{}{}{}", client::title_of(*rules),
                     client::name_and_rating(info.players(0)),
                     client::name_and_rating(info.players(1)), info.rated() ? ", rated" : "",
                     round.empty() ? "" : ", " + round, series.empty() ? "" : ". " + series);
}

}  // namespace

WatchScreen::WatchScreen(const client::ClientOptions& options, const std::string& id)
    : live_(options), watched_(id), named_at_start_(!id.empty()) {
  if (named_at_start_) live_.me().ask(client::request::watch(id));
}

void WatchScreen::update(Instant now) {
  live_.update(now);
  if (const auto refusal = live_.me().refusal()) take_refusal(*refusal, now);
  if (watched_.empty()) return refresh_list(now);
  follow_the_series();
}

void WatchScreen::take_refusal(const v1::Error& refusal, Instant now) {
  client::Participant& me = live_.me();
  if (series_ || (showing_match() && !followed_.empty())) {
    // A series goes on, so what failed for the moment is asked for again.
    if (refusal.retry_after_ms() == 0 && refusal.code() != v1::ERROR_CODE_UNAVAILABLE) return;
    if (!ask_again_at_) {
      ask_again_at_ =
          now + std::max<MatchTime>(ask_again_after, MatchTime{refusal.retry_after_ms()});
    }
    if (now < *ask_again_at_) return;
    ask_again_at_.reset();
    me.ask(client::request::follow(followed_));
    me.ask(client::request::watch(watched_));
  } else if (showing_match()) {
    return;
  } else if (!named_at_start_) {
    watched_.clear();
  } else if (followed_.empty() && refusal.code() == v1::ERROR_CODE_NOT_FOUND) {
    followed_ = watched_;
    me.ask(client::request::follow(followed_));
  } else {
    // A server that knows no series refuses a Follow as a bad message.
    const bool unknown = refusal.code() == v1::ERROR_CODE_NOT_FOUND ||
                         (!followed_.empty() && refusal.code() == v1::ERROR_CODE_BAD_MESSAGE);
    throw client::Failure{unknown ? "there is no such match or series"
                                  : wire::printable(refusal.message())};
  }
}

void WatchScreen::follow_the_series() {
  client::Participant& me = live_.me();
  if (followed_.empty() && showing_match() && me.match()->info().has_series()) {
    followed_ = me.match()->info().series().id();
    me.ask(client::request::follow(followed_));
  }
  if (!followed_.empty() && me.status().followed().id() == followed_) {
    if (!series_) stays_ = named_at_start_ && showing_match() && me.status().followed().finished();
    series_ = me.status().followed();
  }
  if (!series_ || stays_ || series_->matches().empty() || me.in_match()) return;
  const std::string& latest = series_->matches().rbegin()->id();
  if (std::exchange(watched_, latest) != latest) me.ask(client::request::watch(latest));
}

std::string WatchScreen::summary() const {
  return live_.summary() + (series_ ? client::report_of(*series_, {}, live_.server()) + "\n" : "");
}

void WatchScreen::press(Key pressed, Instant /*now*/) {
  if (!watched_.empty() && (pressed == key('b') || pressed == Key::escape)) {
    live_.me().cancel();
    watched_.clear();
    followed_.clear();
    series_.reset();
    named_at_start_ = false;
    return;
  }
  if (is_quit(pressed)) return finish();
  if (!watched_.empty() || list_.matches().empty()) return;

  const auto direction = direction_of(pressed);
  if (direction == Direction::up) picked_ = std::max(picked_ - 1, 0);
  if (direction == Direction::down) picked_ = std::min(picked_ + 1, list_.matches_size() - 1);
  if (pressed == Key::enter) {
    watched_ = list_.matches(picked_).match().id();
    live_.me().ask(client::request::watch(watched_));
  }
}

void WatchScreen::draw(Canvas& canvas, Instant now) const {
  if (!showing_match()) return series_ ? draw_series(canvas, now) : draw_list(canvas);
  MatchPicture picture = live_.picture(now);
  if (series_ && !live_.me().in_match()) picture.overlay = live_.series_overlay(*series_, {}, now);
  picture.keys = "b: live matches   q: quit";
  draw_match(canvas, picture, now);
}

// While there is no match of it to show.
void WatchScreen::draw_series(Canvas& canvas, Instant now) const {
  std::vector<Line> lines = live_.series_lines(series_.value(), {}, now);
  lines.push_back(live_.trouble());
  lines.push_back({"b: live matches   q: quit", styles::quiet});
  int y = std::max(canvas.height() / 2 - 2, 0);
  for (const Line& line : lines) y = canvas.write_wrapped(y, line.text, line.style);
}

void WatchScreen::refresh_list(Instant now) {
  if (!fetching_.valid()) {
    const bool wants_more =
        picked_ == list_.matches_size() - 1 && !list_.next_page().empty() && pages_ < most_pages;
    if (now < refresh_at_ && !wants_more) return;
    if (wants_more) ++pages_;
    fetching_ = std::async(std::launch::async, fetch_pages, live_.server(), pages_);
  }
  if (fetching_.wait_for(std::chrono::seconds{}) != std::future_status::ready) return;

  // The highlight stays with its match as others come and go.
  const std::string id = list_.matches().empty() ? "" : list_.matches(picked_).match().id();
  refresh_at_ = now + list_lifetime;
  try {
    list_ = fetching_.get();
    list_status_ = "No match is being played just now.";
  } catch (const client::Failure& failure) {
    list_.Clear();
    list_status_ = failure.what();
  }
  picked_ = std::clamp(list_.matches_size() - 1, 0, picked_);
  for (int i = 0; i < list_.matches_size(); ++i) {
    if (list_.matches(i).match().id() == id) picked_ = i;
  }
}

void WatchScreen::draw_list(Canvas& canvas) const {
  canvas.write({1, 0}, "Live matches on " + live_.server().authority(), styles::strong);
  if (list_.matches().empty()) canvas.write({1, 2}, list_status_);
  const int rows = std::max(canvas.height() - 4, 1);
  const int first = std::max(picked_ - rows + 1, 0);
  for (int i = first; i < std::min(first + rows, list_.matches_size()); ++i) {
    const bool picked = i == picked_;
    canvas.write({0, 2 + i - first}, (picked ? "> " : "  ") + listing_of(list_.matches(i).match()),
                 picked ? styles::accent : styles::plain);
  }
  const Line trouble = live_.trouble();
  canvas.write({1, canvas.height() - 2}, trouble.text, trouble.style);
  canvas.write({1, canvas.height() - 1}, "up, down: pick   enter: watch   q: quit", styles::quiet);
}

bool WatchScreen::showing_match() const {
  // One match of a series stays until the next has come.
  const auto& match = live_.me().match();
  return match &&
         (match->info().id() == watched_ || (series_ && match->info().series().id() == followed_));
}

}  // namespace tilebout::console
