#include "client/console/play_screen.hpp"

#include <fmt/format.h>

#include "client/core/wording.hpp"
#include "engine/modes/definition.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

// A key that is held down repeats faster than the pace, and must not go on moving after it is let
// go. Keys that are really pressed may fill the server's queue.
constexpr std::size_t most_repeats_ahead = 3;
constexpr std::size_t most_moves_ahead = 8;

constexpr std::size_t longest_typed_code = 12;
constexpr std::chrono::seconds alone_after{1};
constexpr MatchTime longest_idle_warning{10'000};

std::optional<std::uint32_t> house_level_of(Key pressed) {
  if (pressed < key('1') || pressed > key('5')) return std::nullopt;
  return static_cast<std::uint32_t>(pressed) - '0';
}

Line advice_for(const MatchPicture& picture) {
  const Position& position = picture.position;
  const Seat you = picture.you.value();
  const auto deadline = position.move_deadline(you);
  if (traits_of(position.rules.mode).takes_turns) {
    return deadline ? Line{"Your move", styles::accent} : Line{"Their move", styles::quiet};
  }
  if (!deadline) {
    return {definition_of(position.rules.mode).wording.while_locked(position.scores[you]),
            styles::strong};
  }
  const MatchTime left = *deadline - picture.time;
  if (left > std::min(position.rules.idle_limit.value() / 2, longest_idle_warning)) return {};
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, MatchTime{1}));
  return {fmt::format("Move, or you lose in {} s", seconds.count()), styles::alarm};
}

}  // namespace

PlayScreen::PlayScreen(const client::ClientOptions& options, v1::Rules rules,
                       const v1::ClientMessage& first)
    : live_(options), rules_(std::move(rules)) {
  ask(first, std::chrono::steady_clock::now());
}

void PlayScreen::update(Instant now) {
  live_.update(now);
  const client::Participant& me = live_.me();
  at_table_ = me.in_match() || (at_table_ && me.match());
  if (me.in_match()) {
    typed_code_.reset();
  } else {
    confirming_resignation_ = false;
  }
}

void PlayScreen::press(Key pressed, Instant now) {
  client::Participant& me = live_.me();
  if (pressed == Key::interrupt) {
    // A named player can come back to the match. A guest cannot, so nobody should wait for one.
    if (me.player() && me.player()->guest()) me.resign();
    finish();
  } else if (me.in_match()) {
    press_in_match(pressed);
  } else if (at_table_) {
    press_after_match(pressed, now);
  } else if (typed_code_) {
    type_code(pressed, now);
  } else {
    press_in_lobby(pressed, now);
  }
}

void PlayScreen::press_in_match(Key pressed) {
  client::Participant& me = live_.me();
  if (std::exchange(confirming_resignation_, false)) {
    if (pressed == key('y')) me.reconnecting() ? finish() : me.resign();
  } else if (is_quit(pressed)) {
    confirming_resignation_ = true;
  }
  const auto direction = direction_of(pressed);
  if (!direction) return;
  const bool repeated = std::exchange(last_direction_, direction) == direction;
  if (me.unanswered_moves() < (repeated ? most_repeats_ahead : most_moves_ahead))
    me.move(*direction);
}

// None of these keys is also a move, since a player's fingers do not stop when the match does.
void PlayScreen::press_after_match(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  if (pressed == key('r')) live_.me().ask(client::request::rematch());
  if (const auto level = house_level_of(pressed)) {
    ask(client::request::seek(rules_, *level), now);
  } else if (pressed == key('n')) {
    ask(client::request::seek(rules_), now);
  }
}

void PlayScreen::press_in_lobby(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  const std::optional<v1::ClientMessage>& request = live_.me().request();
  if (const auto level = house_level_of(pressed)) {
    ask(client::request::seek(rules_, *level), now);
  } else if (pressed == key('m')) {
    rules_.set_mode(static_cast<v1::Mode>(rules_.mode() % all_modes.size() + 1));
    const bool hosting = request && request->has_challenge();
    ask(hosting ? client::request::challenge(rules_) : client::request::seek(rules_), now);
  } else if (pressed == key('n')) {
    ask(client::request::seek(rules_), now);
  } else if (pressed == key('c')) {
    ask(client::request::challenge(rules_), now);
  } else if (pressed == key('j')) {
    live_.me().cancel();
    typed_code_.emplace();
  }
}

void PlayScreen::type_code(Key pressed, Instant now) {
  std::string& code = typed_code_.value();
  if (pressed == Key::enter && !code.empty()) ask(client::request::join(code), now);
  if (pressed == Key::enter || pressed == Key::escape) {
    typed_code_.reset();
  } else if (pressed == Key::backspace && !code.empty()) {
    code.pop_back();
  } else if (pressed >= key(' ') && code.size() < longest_typed_code) {
    code += static_cast<char>(std::toupper(static_cast<int>(pressed)));
  }
}

void PlayScreen::ask(const v1::ClientMessage& request, Instant now) {
  live_.me().ask(request);
  asked_at_ = now;
  at_table_ = false;
}

void PlayScreen::draw(Canvas& canvas, Instant now) const {
  at_table_ ? draw_table(canvas, now) : draw_lobby(canvas, now);
}

void PlayScreen::draw_table(Canvas& canvas, Instant now) const {
  const client::Participant& me = live_.me();
  MatchPicture picture = live_.picture(now);
  if (me.in_match()) {
    picture.keys = "arrows, WASD or hjkl: move   q: resign";
    if (me.match()->in_play()) picture.status = advice_for(picture);
    if (confirming_resignation_) {
      picture.status = {me.reconnecting() ? "Leave? y: yes" : "Resign? y: yes", styles::alarm};
    }
  } else {
    picture.keys = "r: rematch   n: new opponent   1-5: house bot   q: quit";
    if (me.request()) {
      picture.overlay = {{"Rematch offered. Waiting...", styles::banner}};
    } else if (me.rematch_offered()) {
      picture.overlay = {{"They want a rematch: press r", styles::banner}};
    }
  }
  draw_match(canvas, picture, now);
}

void PlayScreen::draw_lobby(Canvas& canvas, Instant now) const {
  const client::Participant& me = live_.me();
  std::vector<Line> lines{{" T I L E B O U T ", styles::banner}, {}};
  if (const auto rules = wire::requested_rules(rules_, {}); rules && me.player()) {
    lines.push_back(
        {client::title_of(*rules) + ", as " + client::name_of(*me.player()), styles::strong});
    lines.push_back({client::goal_of(*rules), styles::quiet});
    lines.emplace_back();
  }
  if (Line line = live_.set_aside(); !line.text.empty()) lines.push_back(std::move(line));
  for (Line& line : lobby_news(now)) lines.push_back(std::move(line));
  lines.emplace_back();
  if (typed_code_) {
    lines.push_back({"enter: join   esc: back", styles::quiet});
  } else {
    lines.push_back({"1-5: house bot   c: challenge a friend   j: join a friend", styles::quiet});
    lines.push_back({"n: seek an opponent   m: change mode   q: quit", styles::quiet});
  }

  const bool roomy = canvas.height() > 16;
  int y = roomy ? canvas.height() / 2 - 6 : 0;
  for (const Line& line : lines) {
    if (!line.text.empty() || roomy) y = canvas.write_wrapped(y, line.text, line.style);
  }
}

std::vector<Line> PlayScreen::lobby_news(Instant now) const {
  const client::Participant& me = live_.me();
  if (typed_code_) return {{"Your friend's code: " + *typed_code_ + "_", styles::accent}};
  if (const Line trouble = live_.trouble(); !trouble.text.empty()) return {trouble};
  if (!me.player()) return {{"Connecting to " + live_.server().authority() + "..."}};
  if (!me.request()) return {{"What will it be?"}};

  if (me.request()->has_join()) return {{"Waiting for your friend..."}};
  if (me.request()->has_challenge()) {
    const std::string code = wire::printable(me.code());
    return {{"Give your friend this code:"},
            {"  " + code.substr(0, code.size() / 2) + " " + code.substr(code.size() / 2) + "  ",
             styles::banner},
            {"They press j, or run: tilebout play --join " + code, styles::quiet},
            {"Or they open " + client::challenge_link(live_.server(), code), styles::quiet}};
  }
  if (!me.request()->has_seek()) return {{"Waiting for the server..."}};
  const auto waited = std::chrono::floor<MatchTime>(now - asked_at_);
  const bool alone = waited >= alone_after && me.request()->seek().house_bot_level() == 0;
  return {
      {"Looking for an opponent... " + client::clock_text(waited)},
      {alone ? "Nobody yet. Play a house bot? Press 1 (easy) to 5 (hard)." : " ", styles::accent}};
}

}  // namespace tilebout::console
