#include "client/console/watch_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/failure.hpp"
#include "client/core/http.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr std::chrono::seconds list_lifetime{2};
constexpr int most_pages = 20;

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
  return fmt::format("{:<20} {} against {}{}", client::title_of(*rules),
                     client::name_and_rating(info.players(0)),
                     client::name_and_rating(info.players(1)), info.rated() ? ", rated" : "");
}

}  // namespace

WatchScreen::WatchScreen(const client::ClientOptions& options, const std::string& match_id)
    : live_(options), watched_(match_id), named_at_start_(!match_id.empty()) {
  if (named_at_start_) live_.me().ask(client::request::watch(match_id));
}

void WatchScreen::update(Instant now) {
  live_.update(now);
  if (const auto& refusal = live_.me().refusal(); refusal && !showing_match()) {
    if (named_at_start_) throw client::Failure{wire::printable(refusal->message())};
    watched_.clear();
  }
  if (watched_.empty()) refresh_list(now);
}

void WatchScreen::press(Key pressed, Instant /*now*/) {
  if (!watched_.empty() && (pressed == key('b') || pressed == Key::escape)) {
    live_.me().cancel();
    watched_.clear();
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
  if (!showing_match()) return draw_list(canvas);
  MatchPicture picture = live_.picture(now);
  picture.keys = "b: live matches   q: quit";
  draw_match(canvas, picture, now);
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
  return live_.me().match() && live_.me().match()->info().id() == watched_;
}

}  // namespace tilebout::console
