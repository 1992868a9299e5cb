#include "client/console/lobby_screen.hpp"

#include <fmt/format.h>

#include "client/console/rules_view.hpp"
#include "client/console/tournament_view.hpp"
#include "client/core/invitation_wording.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/wording.hpp"

namespace tilebout::console {
namespace {

constexpr std::size_t longest_typed_code = 300;  // It may be a whole link.
constexpr std::uint32_t longest_series = 7;

std::optional<std::uint32_t> house_level_of(Key pressed) {
  if (pressed < key('1') || pressed > key('5')) return std::nullopt;
  return static_cast<std::uint32_t>(pressed) - '0';
}

}  // namespace

LobbyScreen::LobbyScreen(LiveView& live, Terms terms) : live_(live), terms_(std::move(terms)) {}

void LobbyScreen::begin_with(const v1::ClientMessage& first) {
  code_due_ = first.has_challenge();
  if (code_due_) return;
  live_.me().ask(first.has_join() ? client::request::look(first.join().code()) : first);
}

void LobbyScreen::come_back() {
  if (const auto& match = live_.me().match()) match_id_ = match->info().id();
  at_table_ = shows_last_result_ = shows_rules_ = false;
  question_ = Question::none;
  typed_code_.reset();
}

bool LobbyScreen::is_idle() const {
  return !live_.playing() && !series_.running() && question_ == Question::none && !typed_code_ &&
         !shows_rules_;
}

void LobbyScreen::update(Instant now) {
  series_.update(live_.me(), now);
  follow_the_match();
  if (live_.me().settled()) {
    unanswered_cancel_.reset();
    if (!live_.playing() && !series_.running() && status().match_id().empty()) ask_what_is_due();
  }
  if (!status().has_seek() || live_.offline()) sought_at_ = now;
}

void LobbyScreen::follow_the_match() {
  const client::Participant& me = live_.me();
  const std::optional<client::Mirror>& match = me.match();
  const bool seated = match && match->seat();
  // A match that crossed with a cancel is not shown unless it turns out to stand.
  const bool is_new = seated && match->info().id() != match_id_ && !me.withholds_ready();
  if (is_new) {
    match_id_ = match->info().id();
    at_table_ = true;
    code_due_ = shows_rules_ = false;
    typed_code_.reset();
  }
  if (is_new || (at_table_ && !seated)) shows_last_result_ = false;
  // After a match that never started there is no board to look at, and its code is open again.
  if (at_table_ && seated && match->result() && match->result()->has_no_start() &&
      !series_.running()) {
    at_table_ = false;
    shows_last_result_ = true;
  }
  at_table_ = at_table_ && seated;

  const bool stands = (question_ == Question::resign && live_.playing() && !is_new) ||
                      (question_ == Question::leave_series && series_.running()) ||
                      (question_ == Question::replace_code && !live_.playing());
  if (!stands) question_ = Question::none;
}

void LobbyScreen::ask_what_is_due() {
  client::Participant& me = live_.me();
  if (std::exchange(code_due_, false)) return host();
  // A server that cannot describe a code can only be asked to join it.
  if (const auto& invitation = status().invitation();
      status().has_invitation() && !invitation.has_rules() && !invitation.accepted()) {
    return ask(client::request::join(invitation.code()));
  }
  // The last match ended while no program of the player's was there.
  if (match_id_.empty() && !me.refusal() && !status().rematch().match_id().empty()) {
    match_id_ = status().rematch().match_id();
    me.ask(client::request::watch(match_id_));
  }
}

void LobbyScreen::press(Key pressed, Instant now) {
  if (pressed == Key::interrupt) return finish();
  if (std::exchange(shows_rules_, false)) {
    controls_.move(live_.me(), pressed, now);
  } else if (question_ != Question::none) {
    answer(std::exchange(question_, Question::none), pressed);
    controls_.move(live_.me(), pressed, now);
  } else if (pressed == key('?') && !typed_code_) {
    shows_rules_ = rules_at_hand().has_value();
  } else if (live_.playing() && at_table_) {
    if (is_quit(pressed)) question_ = Question::resign;
    controls_.move(live_.me(), pressed, now);
  } else if (series_.running()) {
    if (is_quit(pressed) || pressed == key('x')) question_ = Question::leave_series;
  } else if (typed_code_) {
    type_code(pressed);
  } else if (status().has_invitation() && !at_table_) {
    press_at_invitation(pressed);
  } else {
    if (!at_table_) press_in_lobby(pressed, now);
    press_outside_a_match(pressed, now);
  }
}

void LobbyScreen::answer(Question question, Key pressed) {
  if (question == Question::resign && pressed == key('x') && series_.running()) {
    cancel(v1::ACTIVITY_SERIES);
  }
  if (pressed != key('y')) return;
  if (question == Question::resign) live_.me().resign();
  if (question == Question::leave_series) cancel(v1::ACTIVITY_SERIES);
  if (question == Question::replace_code) {
    ask(client::request::challenge(terms_.rules, terms_.first_to));
  }
}

// None of these keys is also a move, since a player's fingers do not stop when the match does.
void LobbyScreen::press_outside_a_match(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  if (const auto level = house_level_of(pressed)) return seek(*level, now);
  if (pressed == key('n')) return seek(0, now);
  if (pressed == key('c')) return host();
  if (pressed == key('r') && (at_table_ || status().has_rematch())) {
    live_.me().ask(client::request::rematch());
  }
  if (const auto first = first_to_cancel(status()); first && pressed == key('x')) {
    const bool of_rematch =
        first->activity == v1::ACTIVITY_REMATCH || first->activity == v1::ACTIVITY_REMATCH_OFFER;
    if (of_rematch || !at_table_) cancel(first->activity);
  }
}

void LobbyScreen::press_at_invitation(Key pressed) {
  const v1::Status::Invitation& invitation = status().invitation();
  if (pressed == key('q')) return finish();
  if (pressed == key('x') || pressed == Key::escape) return cancel(v1::ACTIVITY_INVITATION);
  if ((pressed == key('y') || pressed == Key::enter) && invitation.has_rules()) {
    ask(client::request::join(invitation.code()));
  }
}

void LobbyScreen::press_in_lobby(Key pressed, Instant now) {
  if (pressed == key('m')) {
    terms_.rules.set_mode(static_cast<v1::Mode>(terms_.rules.mode() % all_modes.size() + 1));
    if (status().has_seek()) seek(0, now);
  } else if (pressed == key('f')) {
    terms_.first_to = (terms_.first_to + 1) % (longest_series + 1);
  } else if (pressed == key('j')) {
    if (status().has_seek()) cancel(v1::ACTIVITY_SEEK);
    typed_code_.emplace();
  }
}

void LobbyScreen::type_code(Key pressed) {
  const std::string code = client::code_in(typed_code_.value());
  if (pressed == Key::enter && !code.empty()) ask(client::request::look(code));
  if (pressed == Key::enter || pressed == Key::escape) {
    typed_code_.reset();
  } else if (pressed == Key::backspace && !typed_code_->empty()) {
    typed_code_->pop_back();
  } else if (pressed >= key(' ') && typed_code_->size() < longest_typed_code) {
    *typed_code_ += static_cast<char>(std::toupper(static_cast<int>(pressed)));
  }
}

void LobbyScreen::seek(std::uint32_t house_level, Instant now) {
  ask(client::request::seek(terms_.rules, house_level, house_level > 0 ? terms_.first_to : 0));
  sought_at_ = now;
}

// A code that is open may have been sent to a friend, so it is replaced only if the player agrees.
void LobbyScreen::host() {
  if (status().has_seek()) cancel(v1::ACTIVITY_SEEK);
  at_table_ = false;
  if (status().challenge().code().empty()) {
    ask(client::request::challenge(terms_.rules, terms_.first_to));
  } else if (!is_for(status().challenge(), terms_)) {
    question_ = Question::replace_code;
  }
}

void LobbyScreen::ask(const v1::ClientMessage& request) {
  live_.me().ask(request);
  at_table_ = shows_last_result_ = code_due_ = false;
}

void LobbyScreen::cancel(v1::Activity activity) {
  live_.me().cancel(activity);
  if (unanswered_cancel_ != v1::ACTIVITY_SERIES) unanswered_cancel_ = activity;
}

// A named player can come back to a match or a series. A guest cannot, so nobody should wait for
// one.
void LobbyScreen::leave() {
  const client::Participant& me = live_.me();
  const bool gave_up =
      series_.running() ? unanswered_cancel_ == v1::ACTIVITY_SERIES : me.resigning();
  const bool comes_back =
      me.player() && !me.player()->guest() && (live_.playing() || series_.running());
  if (comes_back && !gave_up) return;
  live_.leave();
  series_.update(live_.me(), std::chrono::steady_clock::now());
}

std::string LobbyScreen::summary() const {
  const client::Participant& me = live_.me();
  std::string text = live_.summary();
  if (const auto& series = series_.series()) {
    text += client::report_of(*series, series_.side(), live_.server()) + "\n";
  }
  if (live_.offline() && (unanswered_cancel_ || me.resigning())) {
    text += fmt::format("The server could not be reached, so it has not heard your {}.\n",
                        me.resigning() ? "resignation" : "cancel");
  }
  if (!me.player() || me.player()->guest()) return text;
  if (live_.playing() || series_.running())
    return text + "Run the same command again to play on.\n";
  if (const std::string& code = status().challenge().code(); !code.empty()) {
    text += fmt::format(
        "Your code {} stays open for ten minutes. Play as {} again to meet whoever accepts it.\n",
        client::spaced_code(code), client::name_of(*me.player()));
  }
  return text;
}

void LobbyScreen::draw(Canvas& canvas, Instant now) const {
  if (const auto rules = shows_rules_ ? rules_at_hand() : std::nullopt) {
    return draw_rules(canvas, *rules);
  }
  at_table_ ? draw_table(canvas, now) : draw_lobby(canvas, lobby_picture(now));
}

std::optional<Rules> LobbyScreen::rules_at_hand() const {
  if (at_table_) return live_.me().match()->rules();
  return status().has_invitation() ? rules_in(status().invitation()) : rules_in(terms_);
}

void LobbyScreen::draw_table(Canvas& canvas, Instant now) const {
  MatchPicture picture = live_.picture(now);
  if (live_.playing()) {
    controls_.add_to(picture, live_.me(), now);
    if (picture.detail.text.empty()) picture.detail = entry_line(live_, now);
    if (picture.detail.text.empty()) {
      picture.detail = {who_waits_on(status().challenge()), styles::accent};
    }
  } else {
    if (const auto& series = series_.series()) {
      picture.overlay = live_.series_overlay(*series, series_.side(), now);
    }
    picture.keys = "q: leave the series";
    if (!series_.running()) add_rematch_and_keys(picture, status());
    if (Line line = entry_line(live_, now); !line.text.empty()) picture.detail = std::move(line);
  }
  if (Line line = unsent(); !line.text.empty()) picture.detail = std::move(line);
  if (Line line = prompt(); !line.text.empty()) picture.status = std::move(line);
  draw_match(canvas, picture, now);
}

LobbyPicture LobbyScreen::lobby_picture(Instant now) const {
  const client::Participant& me = live_.me();
  LobbyPicture picture{.status = status(),
                       .server = live_.server(),
                       .you = me.player(),
                       .terms = terms_,
                       .offline = live_.offline(),
                       .sought_for = std::chrono::floor<MatchTime>(now - sought_at_),
                       .prompt = prompt()};
  if (const auto& match = me.match(); shows_last_result_ && match && match->result()) {
    picture.news.push_back(
        {"Last match: " + client::verdict_of(match->info(), *match->result(), match->seat())});
  }
  // The Status also has a series that ended before this program started.
  const v1::Series& series = series_.series() ? *series_.series() : status().series();
  const std::uint32_t side = series_.series() ? series_.side() : status().side();
  if (!series.id().empty() && series.end() != v1::SERIES_END_CALLED_OFF &&
      (shows_last_result_ || series_.running())) {
    const std::vector<Line> lines = live_.series_lines(series, side, now);
    picture.news.insert(picture.news.end(), lines.begin(), lines.end());
  }
  picture.news.insert(picture.news.end(),
                      {entry_line(live_, now), live_.set_aside(), live_.trouble(), unsent()});
  std::erase_if(picture.news, [](const Line& line) { return line.text.empty(); });

  if (series_.running()) picture.keys = "q: leave the series";
  if (typed_code_) picture.keys = "enter: see the invitation   esc: back";
  if (question_ != Question::none) picture.keys = "any other key: no";
  return picture;
}

Line LobbyScreen::prompt() const {
  if (question_ != Question::none) return prompt_for(question_, status(), series_.running());
  return typed_code_ ? Line{"Your friend's code or link: " + *typed_code_ + "_", styles::accent}
                     : Line{};
}

Line LobbyScreen::unsent() const {
  return live_.offline() ? unsent_line(unanswered_cancel_, live_.me().resigning()) : Line{};
}

}  // namespace tilebout::console
