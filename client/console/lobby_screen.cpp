#include "client/console/lobby_screen.hpp"

#include <fmt/format.h>

#include "client/console/lobby_challenges.hpp"
#include "client/console/review_after_game.hpp"
#include "client/console/rules_view.hpp"
#include "client/console/tournament_view.hpp"
#include "client/core/invitation_wording.hpp"
#include "client/core/queue_requests.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"

namespace tilebout::console {
namespace {

constexpr std::uint32_t longest_series = 7;

std::optional<std::uint32_t> house_level_of(Key pressed) {
  if (pressed < key('1') || pressed > key('6')) return std::nullopt;
  return static_cast<std::uint32_t>(pressed) - '0';
}

}  // namespace

LobbyScreen::LobbyScreen(LiveView& live, Terms terms) : live_(live), terms_(std::move(terms)) {}

void LobbyScreen::begin_with(const v1::ClientMessage& first) {
  code_due_ = first.has_challenge();
  opponent_ = first.challenge().opponent();
  if (code_due_) return;
  live_.me().ask(first.has_join() ? client::request::look(first.join().code()) : first);
}

void LobbyScreen::come_back() {
  if (const auto& match = live_.me().match()) match_id_ = match->info().id();
  at_table_ = shows_last_result_ = shows_rules_ = false;
  question_ = Question::none;
  input_.reset();
}

bool LobbyScreen::is_idle() const {
  return !live_.playing() && !series_.running() && question_ == Question::none && !input_ &&
         !shows_rules_;
}

bool LobbyScreen::offers_review() const { return at_table_ && is_idle() && live_.can_review(); }

std::unique_ptr<Screen> LobbyScreen::open_review() const {
  const client::Mirror& match = live_.me().match().value();
  return review_of_match(live_.server(), match.info().id(), match.seat());
}

void LobbyScreen::update(Instant now) {
  update_unseen(now);
  if (!at_table_ && live_.me().settled() && !live_.offline()) crowd_.update(now);
}

void LobbyScreen::update_unseen(Instant now) {
  series_.update(live_.me(), now);
  follow_the_match();
  if (live_.me().settled()) {
    unanswered_cancel_.reset();
    if (!live_.playing() && !series_.running() && status().match_id().empty()) ask_what_is_due();
  }
  wait_.update(now);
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
    input_.reset();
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
  if (std::exchange(code_due_, false)) return host(opponent_);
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
  } else if (pressed == key('?') && !input_) {
    shows_rules_ = rules_at_hand().has_value();
  } else if (live_.playing() && at_table_) {
    if (is_quit(pressed)) question_ = Question::resign;
    if (pressed == key('x') && status().has_seek()) cancel(v1::ACTIVITY_SEEK);
    controls_.move(live_.me(), pressed, now);
  } else if (series_.running()) {
    if (is_quit(pressed) || pressed == key('x')) question_ = Question::leave_series;
  } else if (input_) {
    type(pressed);
  } else if (status().has_invitation() && !at_table_) {
    press_at_invitation(pressed);
  } else if (!at_table_ && !status().challenges_received().empty() &&
             (pressed == key('y') || pressed == key('x'))) {
    press_at_challenge(pressed);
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
  if (question == Question::replace_code) send_challenge();
}

// None of these keys is also a move, since a player's fingers do not stop when the match does.
void LobbyScreen::press_outside_a_match(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  if (const auto level = house_level_of(pressed)) return play_the_house(*level);
  if (pressed == key('o') || (pressed == key('n') && status().has_seek())) return come_back();
  if (pressed == key('n')) return seek(now);
  if (pressed == key('c')) return host({});
  if (pressed == key('@')) return begin_typing(LobbyInput::Of::name);
  if (pressed == key('r') && (at_table_ || status().has_rematch())) ask_for_a_rematch();
  if (const auto first = first_to_cancel(status()); first && pressed == key('x')) {
    const bool of_rematch =
        first->activity == v1::ACTIVITY_REMATCH || first->activity == v1::ACTIVITY_REMATCH_OFFER;
    if (of_rematch || first->activity == v1::ACTIVITY_SEEK || !at_table_) cancel(first->activity);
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

void LobbyScreen::press_at_challenge(Key pressed) {
  const std::string code = status().challenges_received(0).code();
  ask(pressed == key('y') ? client::request::join(code) : client::request::decline(code));
}

void LobbyScreen::press_in_lobby(Key pressed, Instant now) {
  if (pressed == key('m') || pressed == key('+')) {
    pressed == key('m') ? terms_.change_mode() : terms_.add_mode();
    if (status().has_seek()) seek(now);
  } else if (pressed == key('f')) {
    terms_.first_to = (terms_.first_to + 1) % (longest_series + 1);
  } else if (pressed == key('b')) {
    ask(client::request::refuse_challenges(!status().refuses_challenges()));
  } else if (pressed == key('j')) {
    begin_typing(LobbyInput::Of::code);
  }
}

// A player who turns to a friend is no longer looking for a stranger.
void LobbyScreen::begin_typing(LobbyInput::Of what) {
  if (status().has_seek()) cancel(v1::ACTIVITY_SEEK);
  at_table_ = false;
  input_.emplace(what);
}

void LobbyScreen::type(Key pressed) {
  if (pressed != Key::enter && pressed != Key::escape) return input_.value().type(pressed);
  const LobbyInput done = std::exchange(input_, std::nullopt).value();
  if (pressed == Key::escape || done.value().empty()) return;
  done.what() == LobbyInput::Of::code ? ask(client::request::look(done.value()))
                                      : host(done.value());
}

void LobbyScreen::seek(Instant now) {
  ask(client::request::seek_any(terms_.rules, terms_.other_modes));
  wait_.begin_again(now);
}

void LobbyScreen::play_the_house(std::uint32_t level) {
  house_level_ = level;
  ask(status().has_seek() && terms_.first_to == 0
          ? client::request::house_meanwhile(terms_.rules, level)
          : client::request::seek(terms_.rules, level, terms_.first_to));
}

// A rematch would take the player out of the queue, which the house need not.
void LobbyScreen::ask_for_a_rematch() {
  if (status().has_seek() && wire::is_house(status().rematch().opponent())) {
    return play_the_house(house_level_);
  }
  live_.me().ask(client::request::rematch());
}

// A code that is open may have been sent to a friend, so it is replaced only if the player agrees.
void LobbyScreen::host(const std::string& opponent) {
  if (status().has_seek()) cancel(v1::ACTIVITY_SEEK);
  at_table_ = false;
  opponent_ = opponent;
  const v1::Status::Challenge& open = status().challenge();
  if (open.code().empty() || open.has_opponent()) {
    send_challenge();
  } else if (!is_for(open, terms_) || !opponent.empty()) {
    question_ = Question::replace_code;
  }
}

void LobbyScreen::send_challenge() {
  ask(client::request::challenge_player(opponent_, terms_.rules, terms_.first_to));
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
  return text + what_stays_open(status().challenge(), *me.player());
}

Line LobbyScreen::wait_line(Instant now) const {
  if (!first_to_cancel(status()) || !live_.offline()) {
    return console::wait_line(status(), wait_.length(now));
  }
  return {"No answer from the server", styles::bad};
}

void LobbyScreen::draw(Canvas& canvas, Instant now) const {
  if (const auto rules = shows_rules_ ? rules_at_hand() : std::nullopt) {
    return draw_rules(canvas, *rules);
  }
  at_table_ ? draw_table(canvas, now) : draw_lobby(canvas, lobby_picture(now));
}

std::optional<Rules> LobbyScreen::rules_at_hand() const {
  if (at_table_) return live_.me().match()->rules();
  if (!status().has_invitation() && !status().challenges_received().empty()) {
    return rules_in(status().challenges_received(0));
  }
  return status().has_invitation() ? rules_in(status().invitation()) : rules_in(terms_);
}

void LobbyScreen::draw_table(Canvas& canvas, Instant now) const {
  MatchPicture picture = live_.picture(now);
  if (live_.playing()) {
    controls_.add_to(picture, live_.me(), now);
    if (status().has_seek()) picture.keys += "   x: stop looking";
    if (picture.detail.text.empty()) picture.detail = entry_line(live_, now);
    if (picture.detail.text.empty()) {
      picture.detail = {who_waits_on(status().challenge()), styles::accent};
    }
    if (picture.detail.text.empty() && is_against_the_house(picture.info)) {
      picture.detail = {who_challenges(status()), styles::accent};
    }
  } else {
    if (const auto& series = series_.series()) {
      picture.overlay = live_.series_overlay(*series, series_.side(), now);
    }
    picture.keys = "q: leave the series";
    if (!series_.running()) add_rematch_and_keys(picture, status(), offers_review());
    if (Line line = entry_line(live_, now); !line.text.empty()) picture.detail = std::move(line);
  }
  wait_.add_to(picture, now);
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
                       .sought_for = wait_.length(now),
                       .crowd = crowd_.crowd(now),
                       .prompt = prompt(),
                       .server_name = live_.welcome().server_name(),
                       .notice = live_.welcome().notice()};
  if (Line line = wait_.why_called_off(); shows_last_result_ && !line.text.empty()) {
    picture.news.push_back(std::move(line));
  } else if (const auto& match = me.match(); shows_last_result_ && match && match->result()) {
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
  if (input_) picture.keys = input_->keys();
  if (question_ != Question::none) picture.keys = "any other key: no";
  return picture;
}

Line LobbyScreen::prompt() const {
  if (question_ != Question::none) return prompt_for(question_, status(), series_.running());
  return input_ ? input_->prompt() : Line{};
}

Line LobbyScreen::unsent() const {
  return live_.offline() ? unsent_line(unanswered_cancel_, live_.me().resigning()) : Line{};
}

}  // namespace tilebout::console
