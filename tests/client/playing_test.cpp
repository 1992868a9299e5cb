// What the console shows of stones and rules, and which keys it takes.

#include <gmock/gmock.h>

#include "client/console/key_limit.hpp"
#include "client/console/match_view.hpp"
#include "client/console/rules_view.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// Bob, in seat 1, fires three stones at 10 s while one is on its way to him.
class VolleyOnScreen : public ::testing::Test {
 protected:
  VolleyOnScreen() {
    match.position.boards.second = "32 32 . . / . . . . / . . . . / . . . ."_board;
    match.position.incoming.second = {11s};
  }

  void fire() {
    const Step step = *play(match, Seat::second, Direction::left, 10s);
    recent.add(match.position, step.events.at(0), {});
    match = step.match;
  }

  [[nodiscard]] std::string at(MatchTime time, console::Size size = {80, 24}) const {
    console::Canvas canvas{size, {}};
    const v1::MatchInfo info = info_for({.rules = match.position.rules});
    console::draw_match(canvas,
                        {.info = info,
                         .position = match.position,
                         .time = time,
                         .you = Seat::second,
                         .recent = recent},
                        console::Instant{1h});
    return canvas.to_text();
  }

  Match match = start_match(*make_rules({.version = 2}), Chance{"seed", {}});
  console::RecentEvents recent;
};

TEST_F(VolleyOnScreen, ShowsWhoIsLoadedAndWhatLandsWhen) {
  EXPECT_THAT(at(9'750ms), ContainsRegex("LOADED +1 stone in 1.3s +LOADED\n"));
  fire();
  EXPECT_THAT(at(11'500ms), ContainsRegex("reload ===[.]{3} +LOADED +2 stones in 1.5s\n"));
  EXPECT_THAT(at(11'500ms, {40, 12}), ContainsRegex("===[.]{3} +LOADED +2 in 1.5\n"));
  EXPECT_THAT(at(11'500ms, {30, 10}), ContainsRegex("LOAD 2 in 1.5\n"));
  EXPECT_THAT(at(13s), ContainsRegex("LOADED +LOADED +2 stones due\n"));
}

TEST_F(VolleyOnScreen, SaysForAWhileWhatAThrowCancelled) {
  fire();
  EXPECT_THAT(at(11s), HasSubstr("You cancelled 1 and sent 2."));
  EXPECT_THAT(at(12s), Not(HasSubstr("cancelled")));
}

TEST(DuelOnScreen, HasNobodyToMoveBeforeTheFirstTiles) {
  Position position = start_match(traits_of(Mode::duel).standard, Chance{"seed", {}}).position;
  const v1::MatchInfo info = info_for({.rules = position.rules});
  const auto text = [&] {
    console::Canvas canvas{{80, 24}, {}};
    console::draw_match(canvas, {.info = info, .position = position}, console::Instant{1h});
    return canvas.to_text();
  };
  EXPECT_THAT(text(), HasSubstr("1:00 to move"));
  position.boards = {*Board::empty(4), *Board::empty(4)};
  EXPECT_THAT(text(), Not(HasSubstr("to move")));
}

TEST(RulesOnScreen, NameEveryLimitOfEachModeInASmallWindow) {
  for (const Mode mode : all_modes) {
    console::Canvas canvas{{60, 14}, {}};
    console::draw_rules(canvas, traits_of(mode, newest_rules_version).standard);
    const std::string text = canvas.to_text();
    EXPECT_THAT(text, HasSubstr(traits_of(mode).takes_turns ? "1:00 on each clock, plus 1 s"
                                                            : "20 s without a move loses"));
    EXPECT_THAT(text, HasSubstr("any key: back"));
  }
}

TEST(RulesOnScreen, SayThatThereIsMoreWhereTheyDoNotFit) {
  console::Canvas canvas{{30, 10}, {}};
  console::draw_rules(canvas, traits_of(Mode::battle, newest_rules_version).standard);
  EXPECT_THAT(canvas.to_text(), HasSubstr("\nMore in a larger window"));
}

TEST(Letters, OfACyrillicOrGreekLayoutCountAsTheLatinOnesOnTheirKeys) {
  for (const std::u32string_view wasd : {U"wasd", U"WASD", U"цфыв", U"ЦФІВ", U"ςασδ"}) {
    std::string keys;
    for (const char32_t letter : wasd) keys += static_cast<char>(*console::key_of_letter(letter));
    EXPECT_EQ(keys, "wasd");
  }
  EXPECT_EQ(console::key_of_letter(U'т'), console::key('n'));
  EXPECT_EQ(console::key_of_letter(U'5'), console::key('5'));
  EXPECT_EQ(console::key_of_letter(U'ţ'), std::nullopt);
}

struct Typed {
  int refused = 0;
  MatchTime longest_wait{};
};

// Sixty keys against a server that applies each at the pace, and whose answers take `lag`.
Typed type_keys(MatchTime between_keys, MatchTime pace, MatchTime lag) {
  console::KeyLimit limit;
  std::vector<MatchTime> applied;
  Typed typed;
  for (int i = 0; i < 60; ++i) {
    const MatchTime now = 1h + i * between_keys;
    const auto unanswered = std::ranges::upper_bound(applied, now - lag);
    const MatchTime next = unanswered == applied.begin() ? now : *std::prev(unanswered) + pace;
    const console::KeyLimit::Backlog backlog{pace, next - now,
                                             static_cast<std::size_t>(applied.end() - unanswered)};
    if (limit.admit(all_directions.at(i % 4), backlog, console::Instant{now})) {
      applied.push_back(applied.empty() ? now : std::max(now, applied.back() + pace));
      typed.longest_wait = std::max(typed.longest_wait, applied.back() - now);
    } else {
      EXPECT_TRUE(limit.has_just_refused(console::Instant{now}));
      ++typed.refused;
    }
  }
  return typed;
}

TEST(KeyLimit, KeepsTheBoardWithinThreeTenthsOfASecondOfTheKeysAtAnyPace) {
  for (const MatchTime pace : {50ms, 150ms, 1000ms}) {
    for (const MatchTime lag : {0ms, 200ms}) {
      const Typed typed = type_keys(20ms, pace, lag);
      EXPECT_LE(typed.longest_wait, 300ms);
      EXPECT_GT(typed.refused, 0);
    }
  }
}

TEST(KeyLimit, RefusesNoKeyThatKeepsThePaceEvenOnASlowLine) {
  EXPECT_EQ(type_keys(66ms, 50ms, 400ms).refused, 0);
  EXPECT_EQ(type_keys(150ms, 150ms, 600ms).refused, 0);
}

}  // namespace
}  // namespace tilebout::testing
