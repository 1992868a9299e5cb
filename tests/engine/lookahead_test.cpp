#include "engine/lookahead.hpp"

#include <gmock/gmock.h>

#include "tests/support/boards.hpp"
#include "tests/support/matches.hpp"

namespace tilebout {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Spawn spawn_of(const Event& event, const Position& after) {
  return {event.placed_cell, after.board_of(event.seat)[event.placed_cell]};
}

// The same game as `seat` faces it, no sooner than `time`.
Lookahead faced_by(Seat seat, MatchTime time, const Lookahead& game) {
  Lookahead::State state = game.state();
  state.seat = seat;
  state.now = time;
  return *Lookahead::from(state);
}

// Gives a Lookahead each move of a real match and each spawn that the seed gave.
void expect_to_follow(const testing::PlayedMatch& played) {
  const Replay& replay = played.replay;
  Position real = start_match(replay.rules, Chance{replay.seed, replay.entropy}).position;
  Lookahead game = *Lookahead::from({.position = real});
  for (const Event& event : played.events) {
    real = after_event(real, event);
    game = faced_by(event.seat, event.at, game);
    if (event.direction) game = *game.play(*event.direction);
    ASSERT_EQ(game.spawn_seat(), event.seat);
    game = *game.place(spawn_of(event, real));
    Position followed = game.state().position;
    followed.outcome.reset();
    ASSERT_TRUE(followed == real) << "after event " << event.seq;
  }
  EXPECT_EQ(faced_by(Seat::first, replay.outcome.at, game).outcome(), replay.outcome);
}

Lookahead battle_on(const Board& board, std::vector<MatchTime> incoming) {
  return *Lookahead::from({.position = {.rules = *make_rules({.board_size = 3, .version = 2}),
                                        .boards = {board, "2 . . / . . . / . . ."_board},
                                        .incoming = {std::move(incoming), {}}}});
}

TEST(Lookahead, GivenTheSpawnsOfAMatchPlaysItExactlyInEveryModeAndVersion) {
  for (const Mode mode : all_modes) {
    for (std::uint32_t version = 1; version <= newest_rules_version; ++version) {
      for (std::uint64_t seed = 0; seed < 5; ++seed) {
        SCOPED_TRACE(std::string{traits_of(mode).name} + ", seed " + std::to_string(seed));
        expect_to_follow(testing::play_match(mode, seed, version));
      }
    }
  }
}

TEST(Lookahead, StopsForAStoneThatIsDueBeforeItsNextMove) {
  const Lookahead moved = *battle_on("2 . . / . . . / . . ."_board, {30ms}).play(Direction::right);
  const Lookahead spawned = *moved.place({0, Cell::two()});
  EXPECT_THAT(spawned.legal(), IsEmpty());
  EXPECT_THAT(spawned.play(Direction::left).error().message, HasSubstr("a stone has to land"));
  EXPECT_EQ(spawned.spawns().size(), 7);
  const Lookahead fallen = *spawned.place({1, Cell::stone()});
  EXPECT_EQ(fallen.board(), "2 # 2 / . . . / . . ."_board);
  EXPECT_EQ(fallen.now(), 50ms);
  EXPECT_THAT(fallen.spawns(), IsEmpty());
}

TEST(Lookahead, PlacesOnlyWhatCouldLand) {
  const Lookahead start = battle_on("2 . . / . . . / . . ."_board, {});
  EXPECT_THAT(start.place({1, Cell::two()}).error().message, HasSubstr("nothing is about to land"));
  const Lookahead moved = *start.play(Direction::right);
  for (const Spawn spawn : {Spawn{2, Cell::two()}, Spawn{9, Cell::two()}, Spawn{-1, Cell::two()},
                            Spawn{0, Cell::stone()}, Spawn{0, Cell::four().doubled()}}) {
    EXPECT_FALSE(moved.place(spawn)) << spawn.cell;
  }
  for (const PossibleSpawn& possible : moved.spawns()) EXPECT_TRUE(moved.place(possible.spawn));
}

TEST(Lookahead, SettlesAWholeVolleyUntilTheBoardIsFull) {
  Dice dice{1};
  const Lookahead end = battle_on("2 4 8 / 4 8 2 / 2 . ."_board, {0ms, 0ms, 0ms}).settled(dice);
  EXPECT_EQ(end.board(), "2 4 8 / 4 8 2 / 2 # #"_board);
  EXPECT_EQ(end.outcome(), (Outcome{Seat::second, EndReason::locked, 0ms}));
}

TEST(PossibleTiles, HaveTheOddsWithWhichDrawsGiveThem) {
  const Board board = "2 . / . ."_board;
  constexpr int steps = 30;  // Over each word of a draw.
  const auto word = [](int step) {
    return static_cast<std::uint32_t>((step + 0.5) / steps * 0x1p32);
  };
  ASSERT_EQ(possible_tiles(board).size(), 6);
  for (const auto& [spawn, odds] : possible_tiles(board)) {
    int draws = 0;
    for (int i = 0; i < steps * steps; ++i) {
      const Spawn drawn = classic_spawn(board, {word(i / steps), word(i % steps)});
      if (drawn.cell == spawn.cell && drawn.content == spawn.content) ++draws;
    }
    EXPECT_NEAR(odds * steps * steps, draws, 1e-9);
  }
}

}  // namespace
}  // namespace tilebout
