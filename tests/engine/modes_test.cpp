// What the rest of the program assumes of every mode, so that a new one is held to it.

#include <gmock/gmock.h>

#include "engine/modes/definition.hpp"

namespace tilebout::testing {
namespace {

using namespace std::chrono_literals;

// The name goes into URLs, flags and JSON as it is, and is capitalised for a title.
TEST(EveryMode, HasALowerCaseNameOfItsOwn) {
  for (const Mode mode : all_modes) {
    const std::string name{traits_of(mode).name};
    EXPECT_THAT(name, ::testing::MatchesRegex("[a-z]+"));
    EXPECT_EQ(mode_named(name), mode) << name;
  }
}

TEST(EveryMode, HasStandardRulesThatAreItsOwnAndWithinTheRanges) {
  const auto in_ms = [](std::optional<MatchTime> time) -> std::optional<std::int64_t> {
    return time ? std::optional{time->count()} : std::nullopt;
  };
  for (const Mode mode : all_modes) {
    const Rules& standard = traits_of(mode).standard;
    EXPECT_EQ(standard.mode, mode) << traits_of(mode).name;
    const auto asked =
        make_rules({mode, standard.board_size, standard.target_tile, standard.time_limit.count(),
                    in_ms(standard.increment), in_ms(standard.idle_limit)});
    ASSERT_TRUE(asked) << traits_of(mode).name << ": " << asked.error().message;
    EXPECT_TRUE(is_standard(*asked)) << traits_of(mode).name;
  }
}

// `Position::move_deadline` takes the idle limit or else the chess clock, and clients draw the one
// that `takes_turns` implies. With neither, both seats would be out of time at the start.
TEST(EveryMode, HasEitherChessClocksWithAnIncrementOrAnIdleLimit) {
  for (const Mode mode : all_modes) {
    const ModeTraits& traits = traits_of(mode);
    EXPECT_EQ(traits.standard.increment.has_value(), traits.takes_turns) << traits.name;
    EXPECT_EQ(traits.standard.idle_limit.has_value(), !traits.takes_turns) << traits.name;
  }
}

TEST(EveryMode, ClaimsTheFirstReleaseOnlyIfThatHadIt) {
  for (const Mode mode : all_modes) {
    if (mode <= Mode::duel) {
      EXPECT_EQ(definition_of(mode).first_release, 1) << traits_of(mode).name;
    } else {
      EXPECT_GT(definition_of(mode).first_release, 1) << traits_of(mode).name;
    }
  }
}

TEST(ModeNames, AreJoinedAsInASentence) {
  const auto three = [](const ModeTraits& mode) { return mode.standard.mode <= Mode::duel; };
  const auto two = [](const ModeTraits& mode) { return mode.standard.mode <= Mode::battle; };
  const auto one = [](const ModeTraits& mode) { return mode.standard.mode == Mode::duel; };
  EXPECT_EQ(mode_names("and", three), "race, battle and duel");
  EXPECT_EQ(mode_names("or", two), "race or battle");
  EXPECT_EQ(mode_names("or", one), "duel");
  EXPECT_EQ(mode_names("or"), mode_names("or", [](const ModeTraits&) { return true; }));
}

TEST(ModeWording, SaysWhatALockOrTheClockMeansInEachMode) {
  const ModeWording& race = definition_of(Mode::race).wording;
  const ModeWording& battle = definition_of(Mode::battle).wording;
  const ModeWording& duel = definition_of(Mode::duel).wording;
  Win win{*make_rules({.mode = Mode::race, .target_tile = 512}), 90s, "ada", "bob"};

  EXPECT_THAT(race.goal(win.rules), ::testing::StartsWith("First to 512 wins."));
  EXPECT_EQ(race.while_locked(300), "Your board is locked. You win if they stop short of 300.");
  EXPECT_EQ(race.won_by_target(win), "ada reached 512");
  EXPECT_EQ(race.won_by_lock(win), "bob ran out of moves with fewer points");
  EXPECT_EQ(battle.won_by_lock(win), "bob ran out of moves");
  EXPECT_EQ(battle.won_by_time(win), "ada had more points when time ran out");
  EXPECT_EQ(duel.won_by_lock(win), "ada had more points when the board locked");
  EXPECT_EQ(duel.won_by_time(win), "bob ran out of time");
  win.at = 1h;
  EXPECT_EQ(duel.won_by_time(win), "ada had more points when time ran out");
}

}  // namespace
}  // namespace tilebout::testing
