#include "client/console/play_screen.hpp"

#include <fmt/format.h>

#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

// A match does not name an unlisted tournament, and the Status may do so a moment later.
std::string tournament_of(const v1::MatchInfo& info, const v1::Status& status) {
  if (!info.tournament().id().empty()) return info.tournament().id();
  for (const v1::Entry& entry : status.entries()) {
    if (entry.next() == v1::Entry::NEXT_RESULT) return entry.tournament_id();
  }
  return {};
}

}  // namespace

PlayScreen::PlayScreen(const client::ClientOptions& options, Terms terms,
                       const v1::ClientMessage& first)
    : live_(options), lobby_(live_, std::move(terms)) {
  if (first.has_enter_tournament()) {
    show_tournament(first.enter_tournament().tournament_id());
    tournament_->enter();
  } else {
    lobby_.begin_with(first);
  }
}

void PlayScreen::update(Instant now) {
  live_.update(now);
  if (live_.playing()) go_to_the_match();
  shown().update(now);
}

void PlayScreen::go_to_the_match() {
  const v1::MatchInfo& info = live_.me().match()->info();
  if (!info.has_tournament()) {
    at_tournament_ = false;
    return;
  }
  if (std::exchange(rung_for_, info.id()) != info.id()) ring();
  const std::string id = tournament_of(info, live_.me().status());
  if (!id.empty()) show_tournament(id);
}

void PlayScreen::show_tournament(const std::string& id) {
  if (!tournament_ || tournament_->id() != client::tournament_id_in(id)) {
    tournament_.emplace(live_, id);
  }
  at_tournament_ = true;
}

void PlayScreen::show_lobby() {
  at_tournament_ = false;
  lobby_.come_back();
}

Screen& PlayScreen::shown() {
  if (at_tournament_) return tournament_.value();
  return lobby_;
}

void PlayScreen::press(Key pressed, Instant now) {
  if (pressed == key('o') && at_tournament_ && tournament_->is_idle()) return show_lobby();
  if (pressed == key('t') && !at_tournament_ && lobby_.is_idle()) {
    const v1::Entry* entry = client::most_urgent_entry(live_.me().status());
    if (entry != nullptr) return show_tournament(entry->tournament_id());
    at_tournament_ = tournament_.has_value();
    return;
  }
  shown().press(pressed, now);
  if (shown().finished()) finish();
}

void PlayScreen::draw(Canvas& canvas, Instant now) const {
  at_tournament_ ? tournament_->draw(canvas, now) : lobby_.draw(canvas, now);
}

void PlayScreen::leave() { at_tournament_ ? tournament_->leave() : lobby_.leave(); }

std::string PlayScreen::summary() const {
  std::string text = at_tournament_ ? tournament_->summary() : lobby_.summary();
  const client::Participant& me = live_.me();
  if (!me.player() || me.player()->guest()) return text;
  for (const v1::Entry& entry : me.status().entries()) {
    if (!client::has_more_to_play(entry)) continue;
    text += fmt::format(
        "You are still entered{}. To play on:\n  tilebout play --tournament {} --name {}{}\n",
        entry.format() == v1::TOURNAMENT_FORMAT_ARENA ? "" : ", and forfeit a match that you miss",
        wire::printable(entry.tournament_id()), client::name_of(*me.player()),
        client::server_flag(live_.server()));
  }
  return text;
}

}  // namespace tilebout::console
