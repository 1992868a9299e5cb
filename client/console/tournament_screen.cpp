#include "client/console/tournament_screen.hpp"

#include <fmt/format.h>

#include "client/console/lobby_view.hpp"
#include "client/console/rules_view.hpp"
#include "client/core/failure.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr std::chrono::seconds result_shown_for{4};

// What withdrawing would cost. Empty if it costs nothing that returning at once would not undo.
std::string cost_of_withdrawing(const v1::Entry& entry) {
  if (entry.state() != v1::TOURNAMENT_STATE_RUNNING) return {};
  if (client::is_timed(entry.format())) return {};
  if (entry.format() == v1::TOURNAMENT_FORMAT_KNOCKOUT) return "You cannot return to a knockout.";
  return entry.has_opponent() ? "You forfeit against " + client::name_of(entry.opponent()) + "."
                              : "Rounds that you miss give no points.";
}

}  // namespace

TournamentScreen::TournamentScreen(LiveView& live, const std::string& id,
                                   std::function<void()> before_runs)
    : live_(live), entry_(id), before_runs_(std::move(before_runs)) {}

void TournamentScreen::enter() {
  entering_ = true;
  entry_.enter(live_.me());
}

bool TournamentScreen::is_idle() const {
  return !at_table() && question_ == Question::none && !shows_rules_;
}

void TournamentScreen::update(Instant now) {
  entry_.update(live_.me(), now);
  if (!entry_.is_asking() && std::exchange(entering_, false) && !entry_.entry() &&
      entry_.refusal()) {
    const v1::Error& refusal = *entry_.refusal();
    const bool exists = refusal.code() == v1::ERROR_CODE_NOT_ALLOWED;
    throw client::Failure{
        fmt::format("cannot enter {}: {}{}", id(), wire::printable(refusal.message()),
                    exists ? "; `tilebout tournament show` has its standings" : "")};
  }
  follow(now);
  follow_the_match(now);
  follow_the_runs(now);
  note_forfeit();
  const bool stands = question_ == Question::resign ? live_.playing() : can_withdraw();
  if (!stands) question_ = Question::none;
}

// It waits for the answer to an entry, since a refusal does not say what it refuses.
void TournamentScreen::follow(Instant now) {
  client::Participant& me = live_.me();
  if (entry_.is_asking() || !me.settled()) return;
  if (!follow_at_ && me.refusal() && client::is_temporary(*me.refusal())) {
    follow_at_ = client::retry_time(*me.refusal(), now);
  }
  if (!follow_at_ || now < *follow_at_) return;
  follow_at_.reset();
  me.ask(client::request::follow_tournament(id()));
}

void TournamentScreen::follow_the_match(Instant now) {
  const std::optional<client::Mirror>& match = live_.me().match();
  if (live_.playing() && match->info().id() != own_match_) {
    own_match_ = shown_match_ = match->info().id();
    question_ = Question::none;
    shows_rules_ = false;
    own_series_ = match->info().series().id();
    last_result_.clear();
  }
  if (!at_table() || !match->result()) return shown_until_.reset();
  if (!shown_until_ && match->seat()) {
    last_result_ =
        "Last match: " + client::verdict_of(match->info(), *match->result(), match->seat());
  }
  if (!shown_until_) shown_until_ = now + result_shown_for;
  if (now >= *shown_until_) shown_match_.clear();
}

// At the end the runs stay on the screen until the server has ended the open one.
void TournamentScreen::follow_the_runs(Instant now) {
  if (!can_play_runs()) {
    prefers_standings_ = false;
    if (!live_.runs().has_open_run() || live_.runs().refusal()) runs_.reset();
  } else if (!runs_ && !prefers_standings_) {
    before_runs_();
    RunOptions options{.title = wire::printable(entry().title()), .leaving = "standings"};
    options.slot.set_tournament_id(entry().tournament_id());
    runs_.emplace(live_, std::move(options));
    question_ = Question::none;
  }
  if (runs_) runs_->update(now);
}

// A win that comes while the player waits for a match is a forfeit.
void TournamentScreen::note_forfeit() {
  if (live_.playing() || entry().next() == v1::Entry::NEXT_RESULT) return absentee_.reset();
  const std::string opponent = client::name_of(entry().opponent());
  if (absentee_ && entry().standing().wins() > absentee_->wins && opponent != absentee_->name) {
    last_result_ = "You win against " + absentee_->name + " by forfeit.";
    absentee_.reset();
    own_series_.clear();
  }
  if (entry().has_opponent()) absentee_ = {opponent, entry().standing().wins()};
}

void TournamentScreen::press(Key pressed, Instant now) {
  if (pressed == Key::interrupt) return finish();
  if (runs_) {
    runs_->press(pressed, now);
    prefers_standings_ = runs_->finished();
    if (prefers_standings_) runs_.reset();
    return;
  }
  if (std::exchange(shows_rules_, false)) {
    // Any key closes them.
  } else if (question_ != Question::none) {
    answer(std::exchange(question_, Question::none), pressed);
  } else if (pressed == key('?')) {
    shows_rules_ = rules().has_value();
  } else if (!live_.playing()) {
    press_while_waiting(pressed);
  } else if (is_quit(pressed)) {
    question_ = Question::resign;
  }
  controls_.move(live_.me(), pressed, now);
}

void TournamentScreen::answer(Question question, Key pressed) {
  const bool yes = pressed == key('y');
  if (question == Question::resign && yes) live_.me().resign();
  if (question == Question::withdraw && yes) entry_.leave(live_.me());
  if (question != Question::quit) return;
  if (pressed == key('x')) entry_.leave(live_.me());
  if (pressed == key('x') || yes) finish();
}

// None of these keys is also a move, since a player's fingers do not stop when the match does.
void TournamentScreen::press_while_waiting(Key pressed) {
  if (at_table() && (pressed == key('b') || pressed == Key::escape || pressed == Key::enter)) {
    leave_the_table();
  } else if (pressed == Key::enter) {
    prefers_standings_ = false;
  } else if (is_quit(pressed)) {
    if (!can_withdraw()) return finish();
    leave_the_table();
    question_ = Question::quit;
  } else if (pressed == key('x') && can_withdraw()) {
    leave_the_table();
    if (cost_of_withdrawing(entry()).empty()) return entry_.leave(live_.me());
    question_ = Question::withdraw;
  } else if (pressed == key('r') && can_return()) {
    entry_.enter(live_.me());
  } else if (const std::string match =
                 match_numbered(tournament(), static_cast<int>(pressed) - '0');
             !match.empty() && match != own_match_ && !(at_table() && match == shown_match_)) {
    shown_match_ = match;
    live_.me().ask(client::request::watch(match));
  }
}

void TournamentScreen::leave_the_table() {
  if (at_table() && live_.me().in_match()) live_.me().cancel(v1::ACTIVITY_WATCH);
  shown_match_.clear();
}

// A named player can come back to a match and to the tournament, unless they have given it up.
void TournamentScreen::leave() {
  if (!is_guest() && !entry_.is_leaving() && !live_.me().resigning()) return;
  leave_the_table();
  live_.leave();
  entry_.update(live_.me(), std::chrono::steady_clock::now());
}

std::string TournamentScreen::summary() const {
  std::string text = live_.summary();
  if (!entry_.entry()) return text;
  text += wire::printable(entry().title()) + ": " + client::tournament_link(live_.server(), id()) +
          "\n";
  if (const std::string end = client::conclusion_of(tournament()); !end.empty()) text += end + "\n";
  if (const auto own = own_standing(); own && tournament().has_started_at()) {
    text += "You are " + client::place_of(*own, tournament().entrants()) + ".\n";
  }
  if (entry_.is_leaving()) text += "The server has not heard that you withdraw.\n";
  return text;
}

const v1::Tournament& TournamentScreen::tournament() const {
  const std::optional<v1::Tournament>& heard = live_.me().tournament();
  const bool is_ours = heard && client::tournament_id_in(heard->id()) == id();
  return is_ours ? *heard : v1::Tournament::default_instance();
}

const v1::Entry& TournamentScreen::entry() const {
  return entry_.entry() ? *entry_.entry() : v1::Entry::default_instance();
}

bool TournamentScreen::at_table() const {
  const std::optional<client::Mirror>& match = live_.me().match();
  return match && match->info().id() == shown_match_;
}

bool TournamentScreen::is_guest() const {
  return live_.me().player() && live_.me().player()->guest();
}

bool TournamentScreen::can_play_runs() const {
  return !entry_.is_gone() && !entry_.is_leaving() && entry().next() == v1::Entry::NEXT_RUNS;
}

bool TournamentScreen::can_withdraw() const {
  return entry_.entry() && !entry_.is_gone() && client::has_more_to_play(entry()) &&
         !entry_.is_leaving();
}

bool TournamentScreen::can_return() const {
  if (entry_.is_asking()) return entry_.is_leaving();
  return entry_.is_gone() ? tournament().open_to_entry() : entry().next() == v1::Entry::NEXT_RETURN;
}

// The tournament's own row is preferred, so that it agrees with the rest of the table.
std::optional<v1::Standing> TournamentScreen::own_standing() const {
  if (!entry_.entry() || (entry_.is_gone() && !tournament().has_started_at())) return std::nullopt;
  if (entry_.is_gone() && !client::is_over(tournament().state())) return std::nullopt;
  for (const v1::Standing& standing : tournament().standings()) {
    if (standing.entrant() == entry().standing().entrant()) return standing;
  }
  return entry().standing();
}

std::optional<Rules> TournamentScreen::rules() const {
  if (at_table()) return live_.me().match()->rules();
  if (!tournament().settings().has_rules()) return std::nullopt;
  const v1::Rules& rules = tournament().settings().rules();
  const auto known = wire::requested_rules(rules, MatchTime{rules.move_interval_ms()},
                                           tournament().rules_version());
  return known ? std::optional{*known} : std::nullopt;
}

Line TournamentScreen::next(Instant now) const {
  if (!live_.me().player()) return {"Connecting to " + live_.server().authority() + "..."};
  if (entry_.is_asking()) {
    const std::string what = entry_.is_leaving() ? "You withdraw" : "You enter";
    return {what + " once the server answers.", styles::accent};
  }
  if (const std::string end = client::conclusion_of(tournament()); !end.empty()) {
    const auto own = own_standing();
    return {end, own && own->rank() == 1 ? styles::triumph : styles::banner};
  }
  if (entry_.is_gone()) return {"You are not entered.", styles::banner};
  return {live_.next_for(entry(), now), styles::banner};
}

Line TournamentScreen::prompt() const {
  const std::string cost = cost_of_withdrawing(entry());
  switch (question_) {
    case Question::resign: return {"Resign? y: yes", styles::alarm};
    case Question::withdraw: return {cost + " Withdraw? y: yes", styles::alarm};
    case Question::quit:
      return {is_guest() ? "A guest cannot come back. Withdraw and quit? y: yes"
                         : "Quit? y: and stay entered   x: and withdraw",
              styles::alarm};
    case Question::none: break;
  }
  return {};
}

Line TournamentScreen::series_score() const {
  const v1::Status& status = live_.me().status();
  if (own_series_.empty() || status.series().id() != own_series_) return {};
  return {client::standing_of(status.series(), status.side()), styles::banner};
}

void TournamentScreen::draw(Canvas& canvas, Instant now) const {
  if (const auto shown = shows_rules_ ? rules() : std::nullopt) return draw_rules(canvas, *shown);
  if (runs_) return draw_runs(canvas, now);
  at_table() ? draw_table(canvas, now) : draw_waiting(canvas, now);
}

bool TournamentScreen::animating(Instant now) const {
  return runs_ ? runs_->animating(now) : live_.animating(now);
}

void TournamentScreen::draw_runs(Canvas& canvas, Instant now) const {
  runs_->draw(canvas, now);
  const std::optional<v1::Standing> own = own_standing();
  if (!own || tournament().id().empty()) return;
  std::string line = client::goal_of(tournament().settings()) + ".";
  if (own->has_run_id())
    line += " You are " + client::place_of(*own, tournament().entrants()) + ".";
  canvas.fill({0, 0}, {canvas.width(), 1}, U' ', {});
  canvas.write_centred(0, " " + line + " ", styles::banner);
}

void TournamentScreen::draw_table(Canvas& canvas, Instant now) const {
  MatchPicture picture = live_.picture(now);
  if (live_.playing()) {
    controls_.add_to(picture, live_.me(), now);
    if (live_.offline() && live_.me().resigning()) {
      picture.detail = {"Your resignation is sent once the server answers.", styles::accent};
    }
    if (question_ != Question::none) picture.status = prompt();
    return draw_match(canvas, picture, now);
  }
  picture.keys = "b: standings   q: quit";
  if (!picture.you) {
    if (picture.detail.text.empty()) picture.detail = {next(now).text, styles::accent};
  } else if (entry().next() != v1::Entry::NEXT_RESULT) {
    picture.overlay = {series_score(), next(now)};
    if (picture.overlay.front().text.empty()) picture.overlay.erase(picture.overlay.begin());
  }
  draw_match(canvas, picture, now);
}

void TournamentScreen::draw_waiting(Canvas& canvas, Instant now) const {
  TournamentPicture picture{
      .tournament = tournament(),
      .age = live_.tournament_age(now),
      .own = own_standing(),
      .next = question_ == Question::none ? next(now) : prompt(),
      .news = {{series_score().text}, {last_result_}, live_.set_aside(), live_.trouble()},
      .asks = question_ != Question::none};
  picture.next.text = " " + picture.next.text + " ";
  const bool pauses = client::is_timed(entry().format()) && tournament().has_started_at();
  if (can_play_runs()) picture.keys += "Enter: play   ";
  if (can_withdraw()) picture.keys += pauses ? "x: pause   " : "x: withdraw   ";
  if (can_return()) picture.keys += "r: return   ";
  picture.keys += "q: quit";
  if (picture.asks) picture.keys = "any other key: no";
  draw_tournament(canvas, picture);
}

}  // namespace tilebout::console
