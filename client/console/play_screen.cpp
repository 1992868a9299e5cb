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
                       const std::optional<v1::ClientMessage>& first, MakeSolo make_solo)
    : live_(options),
      lobby_(live_, std::move(terms)),
      make_solo_(std::move(make_solo)),
      ends_with_solo_(!first) {
  if (!first) {
    show_solo();
  } else if (first->has_enter_tournament()) {
    show_tournament(first->enter_tournament().tournament_id());
    tournament_->enter();
  } else {
    lobby_.begin_with(*first);
  }
}

void PlayScreen::update(Instant now) {
  live_.update(now);
  live_.playing() ? go_to_the_match() : go_to_the_runs();
  ring_for_new_challenges();
  if (place_ == Place::solo) lobby_.update_unseen(now);
  shown().update(now);
  if (shown().take_bell()) ring();
}

void PlayScreen::go_to_the_match() {
  const v1::MatchInfo& info = live_.me().match()->info();
  if (std::exchange(rung_for_, info.id()) != info.id() && !is_against_the_house(info)) ring();
  if (!info.has_tournament() || place_ == Place::solo) place_ = Place::lobby;
  if (!info.has_tournament()) return;
  const std::string id = tournament_of(info, live_.me().status());
  if (!id.empty()) show_tournament(id);
}

// Once, at the start of the time attack that the player has been waiting for.
void PlayScreen::go_to_the_runs() {
  if (!tournament_ || called_to_runs_ == tournament_->id()) return;
  for (const v1::Entry& entry : live_.me().status().entries()) {
    if (entry.next() != v1::Entry::NEXT_RUNS || entry.tournament_id() != tournament_->id())
      continue;
    called_to_runs_ = tournament_->id();
    place_ = Place::tournament;
    ring();
  }
}

// A match against a person is not disturbed, so a challenge that comes during one rings after it.
void PlayScreen::ring_for_new_challenges() {
  if (live_.playing() && !is_against_the_house(live_.me().match()->info())) return;
  std::set<std::string> codes;
  for (const v1::Status::Invitation& received : live_.me().status().challenges_received()) {
    codes.insert(received.code());
    if (!known_codes_.contains(received.code())) ring();
  }
  known_codes_ = std::move(codes);
}

void PlayScreen::show_tournament(const std::string& id) {
  if (!tournament_ || tournament_->id() != client::tournament_id_in(id)) {
    tournament_.emplace(live_, id, [this] { put_solo_away(); });
  }
  place_ = Place::tournament;
}

void PlayScreen::show_lobby() {
  place_ = Place::lobby;
  lobby_.come_back();
}

void PlayScreen::show_solo() {
  if (tournament_) tournament_->put_runs_away();
  if (!solo_) solo_ = make_solo_(live_);
  place_ = Place::solo;
}

void PlayScreen::put_solo_away() {
  if (solo_) solo_->press(Key::interrupt, std::chrono::steady_clock::now());
  solo_.reset();
}

Screen& PlayScreen::shown() {
  if (place_ == Place::tournament) return tournament_.value();
  if (place_ == Place::solo) return *solo_;
  return lobby_;
}

void PlayScreen::press(Key pressed, Instant now) {
  const bool can_go_back =
      place_ == Place::solo || (place_ == Place::tournament && tournament_->is_idle());
  if (pressed == key('o') && can_go_back) return show_lobby();
  if (place_ == Place::lobby && lobby_.is_idle()) {
    if (pressed == key('p')) return show_solo();
    if (pressed == key('t')) {
      const v1::Entry* entry = client::most_urgent_entry(live_.me().status());
      if (entry != nullptr) return show_tournament(entry->tournament_id());
      if (tournament_) place_ = Place::tournament;
      return;
    }
  }
  shown().press(pressed, now);
  if (!shown().finished()) return;
  if (place_ != Place::solo || ends_with_solo_ || pressed == Key::interrupt) return finish();
  solo_.reset();
  show_lobby();
}

void PlayScreen::draw(Canvas& canvas, Instant now) const {
  if (place_ == Place::tournament) return tournament_->draw(canvas, now);
  if (place_ == Place::lobby) return lobby_.draw(canvas, now);
  solo_->draw(canvas, now);
  const Line line = lobby_.wait_line(now);
  if (line.text.empty()) return;
  canvas.fill({0, 0}, {canvas.width(), 1}, U' ', {});
  canvas.write_centred(0, " " + line.text + "   o: lobby ", line.style);
}

bool PlayScreen::animating(Instant now) const {
  if (place_ == Place::tournament) return tournament_->animating(now);
  return place_ == Place::solo ? solo_->animating(now) : live_.animating(now);
}

bool PlayScreen::offers_review() const {
  if (place_ == Place::tournament) return false;
  return place_ == Place::solo ? solo_->offers_review() : lobby_.offers_review();
}

std::unique_ptr<Screen> PlayScreen::open_review() const {
  return place_ == Place::solo ? solo_->open_review() : lobby_.open_review();
}

// A solo game that is not on the screen is told too, so that it can save itself.
void PlayScreen::leave() {
  if (solo_ && !solo_->finished()) solo_->press(Key::interrupt, std::chrono::steady_clock::now());
  place_ == Place::tournament ? tournament_->leave() : lobby_.leave();
}

std::string PlayScreen::summary() const {
  std::string text = place_ == Place::tournament ? tournament_->summary() : lobby_.summary();
  text += live_.summary_of_runs();
  const client::Participant& me = live_.me();
  if (!me.player() || me.player()->guest()) return text;
  for (const v1::Entry& entry : me.status().entries()) {
    if (!client::has_more_to_play(entry)) continue;
    text += fmt::format(
        "You are still entered{}. To play on:\n  tilebout play --tournament {} --name {}{}\n",
        client::is_timed(entry.format()) ? "" : ", and forfeit a match that you miss",
        wire::printable(entry.tournament_id()), client::name_of(*me.player()),
        client::server_flag(live_.server()));
  }
  return text;
}

}  // namespace tilebout::console
