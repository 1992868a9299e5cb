#include <gmock/gmock.h>

#include "tests/support/boards.hpp"
#include "tests/support/matches.hpp"

namespace tilebout::testing {
namespace {

std::string complaint_about(const std::function<void(Replay&)>& tamper, Mode mode = Mode::race) {
  Replay replay = play_match(mode, 1).replay;
  tamper(replay);
  const auto end = verify(replay);
  return end ? "none" : end.error().message;
}

TEST(Replay, OfAnHonestMatchVerifiesAndItsEventsAloneGiveTheFinalPosition) {
  for (const Mode mode : all_modes) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const PlayedMatch played = play_match(mode, seed, 1 + seed % newest_rules_version);
      EXPECT_EQ(*verify(played.replay), played.end);

      Position position =
          start_match(played.replay.rules, Chance{played.replay.seed, played.replay.entropy})
              .position;
      for (const Event& event : played.events) position = after_event(position, event);
      position.outcome = played.end.outcome;
      EXPECT_EQ(position, played.end);
    }
  }
}

TEST(Replay, NamesTheFirstDifference) {
  using ::testing::HasSubstr;
  EXPECT_THAT(complaint_about([](Replay& r) { r.seed[0] ^= 1; }), HasSubstr("commitment"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.seed.clear(); }), HasSubstr("0 bytes"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.entropy.first.resize(33); }), HasSubstr("entropy"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.entropy.first = "x"; }),
              HasSubstr("changes nothing"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.moves.pop_back(); }), HasSubstr("cut short"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.scores.second += 4; }),
              HasSubstr("the scores are"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.outcome.winner.reset(); }),
              HasSubstr("the rules give"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.moves[5].at = {}; }), HasSubstr("move 6"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.moves.push_back(r.moves.back()); }),
              HasSubstr("after the end"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.rules.move_interval *= 9; }), HasSubstr("pace"));
  EXPECT_THAT(complaint_about([](Replay& r) { r.moves[0].seat = Seat::second; }, Mode::duel),
              HasSubstr("out of turn"));
}

std::uint64_t digest_of(std::uint64_t matches,
                        const std::function<PlayedMatch(std::uint64_t)>& play) {
  std::string story;
  for (std::uint64_t seed = 0; seed < matches; ++seed) {
    const PlayedMatch played = play(seed);
    for (const Event& event : played.events) {
      story += std::to_string(event.at.count() + event.placed_cell + event.clocks.first.count());
    }
    story += to_string(played.end.boards.first);
    story += to_string(played.replay.outcome);
    story += std::to_string(played.end.scores.first * 3 + played.end.scores.second);
    story = sha256(story);
  }
  std::uint64_t digest = 0;
  for (const char byte : story.substr(0, 8)) digest = digest << 8 | static_cast<std::uint8_t>(byte);
  return digest;
}

// If one of these changes, stored replays break: add a version, and keep the old rules playable.
TEST(Replay, OfThreeHundredSeededMatchesHasThePinnedDigest) {
  const std::array pinned_modes{Mode::race, Mode::battle, Mode::duel};
  const auto play = [&](std::uint64_t seed) {
    return play_match(pinned_modes.at(seed % pinned_modes.size()), seed);
  };
  EXPECT_EQ(digest_of(300, play), 4669179444189992209U);
}

TEST(Replay, OfAHundredSeededBattlesOfVersionTwoHasThePinnedDigest) {
  EXPECT_EQ(digest_of(100, [](std::uint64_t seed) { return play_match(Mode::battle, seed, 2); }),
            6229625595376361709U);
}

}  // namespace
}  // namespace tilebout::testing
