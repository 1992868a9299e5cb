#include "client/arena/in_order.hpp"
#include "client/arena/stable.hpp"
#include "engine/dice.hpp"
#include "engine/slide.hpp"
#include "engine/solo.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

using arena::Sample;
using arena::Sprt;

Sample sample_of(std::initializer_list<std::pair<double, int>> values) {
  Sample sample;
  for (const auto& [value, times] : values) {
    for (int i = 0; i < times; ++i) sample.add(value);
  }
  return sample;
}

TEST(Statistics, GiveTheEloOfAShareAndLeaveDoubtAfterAFewPairs) {
  const arena::Elo elo = elo_of(sample_of({{1, 5'000}, {0.5, 5'000}}));
  EXPECT_NEAR(elo.value, 190.85, 0.01);
  EXPECT_NEAR(elo.low, 186.3, 0.1);
  EXPECT_NEAR(elo.high, 195.4, 0.1);
  EXPECT_LT(elo_of(sample_of({{1, 2}})).low, 0);
  EXPECT_GT(elo_of(sample_of({{0.5, 20}})).high, 30);
}

TEST(Statistics, BetweenEqualBotsTheIntervalCoversZeroAboutNineteenTimesInTwenty) {
  const Rules rules = *make_rules({.mode = Mode::race, .board_size = 3, .target_tile = 16});
  const auto bot = client::Recipe{bots::Strategy::random}.make({});
  Dice luck{1};
  int covered = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Sample pairs;
    while (pairs.count() < 25) {
      const std::string seed = std::to_string(luck.roll());
      double share = 0;
      for (const Seat seat : both_seats) {
        const auto winner =
            arena::play_match({rules, seed, luck.roll()}, {{bot.get()}, {bot.get()}})
                ->replay.outcome.winner;
        share += winner ? 0.5 * static_cast<double>(winner == seat) : 0.25;
      }
      pairs.add(share);
    }
    covered += elo_of(pairs).low <= 0 && elo_of(pairs).high >= 0 ? 1 : 0;
  }
  // 380, and three standard deviations either way.
  EXPECT_NEAR(covered, 380, 13);
}

TEST(Statistics, ReadTheScoreWithoutLuckOffTheLineThroughTheGames) {
  arena::ScoresWithLuck games;
  for (int luck = 1; luck <= 10; ++luck) {
    EXPECT_EQ(games.without_luck(), std::nullopt) << "too few games";
    games.add(1'000 + 0.5 * luck + (luck == 5 || luck == 6 ? 40 : -10), luck);
  }
  // The residuals' squares add up to 4,000, and those of the lucks about their mean to 82.5.
  EXPECT_NEAR(games.without_luck().value().mean, 1'000, 1e-9);
  EXPECT_NEAR(games.without_luck().value().standard_error,
              std::sqrt(4'000.0 / 8 * (0.1 + 5.5 * 5.5 / 82.5)), 1e-9);
}

TEST(Statistics, WithoutLuckTheErrorIsSmallerAndStillCoversTheTrueMean) {
  Dice dice{3};
  const auto around_zero = [&](int reach) {
    return static_cast<double>(dice.roll() % (2 * reach + 1)) - reach;
  };
  int covered = 0;
  for (int trial = 0; trial < 1'000; ++trial) {
    arena::ScoresWithLuck games;
    while (games.scores().count() < 30) {
      const double luck = around_zero(1'000);
      games.add(500 + 0.2 * luck + around_zero(30), luck);
    }
    const arena::Estimate fair = games.without_luck().value();
    EXPECT_LT(fair.standard_error, games.scores().standard_error() / 2);
    covered += std::abs(fair.mean - 500) < 2.05 * fair.standard_error ? 1 : 0;
  }
  // 950, and three standard deviations either way.
  EXPECT_NEAR(covered, 950, 21);
}

TEST(Statistics, TheLuckOfSoloGamesAveragesZeroEvenIfOnlySomeSpawnsAreMeasured) {
  const auto bot = client::Recipe{bots::Strategy::greedy}.make({});
  for (const int cells : {2, 8}) {
    Sample luck;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      luck.add(arena::play_solo({*Board::rectangle(2, 4), 1'000, cells}, seed, *bot).value().luck);
    }
    EXPECT_GT(luck.standard_error(), 0);
    EXPECT_NEAR(luck.mean(), 0, 4 * luck.standard_error());
  }
}

TEST(Statistics, TheSequentialTestIsWrongAboutOneTimeInTwenty) {
  const Sprt sprt{0, 100};
  Dice dice{2};
  for (const auto& [win_in_1000, wrong] :
       {std::pair{500U, Sprt::Verdict::high}, {640U, Sprt::Verdict::low}}) {
    int errors = 0;
    for (int trial = 0; trial < 1'000; ++trial) {
      Sample pairs;
      const auto match = [&, odds = win_in_1000] { return dice.roll() % 1'000 < odds ? 0.5 : 0; };
      while (sprt.verdict(pairs) == Sprt::Verdict::open) pairs.add(match() + match());
      errors += sprt.verdict(pairs) == wrong ? 1 : 0;
    }
    EXPECT_GT(errors, 10);
    EXPECT_LT(errors, 70);
  }
}

TEST(InOrder, HandsResultsOverInOrderStopsWhenToldAndPassesOnAFailure) {
  std::vector<std::int64_t> taken;
  const auto run_until = [&](std::int64_t last) {
    const auto square = [](std::int64_t job) {
      if (job == 500) throw std::runtime_error{"job 500"};
      return std::optional{job * job};
    };
    arena::run_in_order<std::int64_t>(
        1'000, 4, [&] { return square; },
        [&](std::int64_t job, std::int64_t result) {
          taken.push_back(result);
          return job < last;
        });
  };
  run_until(4);
  EXPECT_THAT(taken, ElementsAre(0, 1, 4, 9, 16));
  EXPECT_EQ(failure_of([&] { run_until(999); }), "job 500");
}

TEST(Sheet, KeepsNamesTextInEveryFormat) {
  const arena::Sheet sheet{{{"name", "Bot", "=Zo\xc3\xab, \"Z\"\x1b[2J"}, {"elo", "Elo", -12.6}},
                           {{"name", "Bot", "b\xff"}, {"elo", "Elo", arena::Json()}}};
  EXPECT_EQ(to_text(sheet), "Bot            Elo\n=Zo\xc3\xab, \"Z\"?[2J  -13\nb\xef\xbf\xbd\n");
  EXPECT_EQ(to_csv(sheet),
            "\xef\xbb\xbfname,elo\n\"'=Zo\xc3\xab, \"\"Z\"\"?[2J\",-13\nb\xef\xbf\xbd,\n");
  EXPECT_EQ(arena::Json::parse(arena::dump(to_json(sheet)))[0]["name"], sheet[0][0].value);
}

TEST(Sheet, LinesUpNamesInAnyScript) {
  const arena::Sheet sheet{{{"name", "Bot", "李明"}, {"elo", "Elo", 1}},
                           {{"name", "Bot", "Zoe\u0308"}, {"elo", "Elo", 2}}};
  EXPECT_EQ(to_text(sheet), "Bot   Elo\n李明    1\nZoe\u0308     2\n");
}

TEST(Sheet, HasNoByteOrderMarkInCsvThatIsAllAscii) {
  EXPECT_EQ(to_csv(arena::Sheet{{{"name", "Bot", "Zoe"}}}), "name\nZoe\n");
}

// Plays its first legal move, and claims to have thought for so long.
class Ponderer final : public client::Bot {
 public:
  explicit Ponderer(MatchTime thought, std::string note = {})
      : thought_(thought), note_(std::move(note)) {}

  Result<client::Answer, client::Forfeit> answer(const client::Question& question) override {
    return client::Answer{legal_moves(question.position.board_of(question.seat)).at(0), thought_,
                          note_};
  }

 private:
  MatchTime thought_;
  std::string note_;
};

TEST(ChargedTime, LosesADuelThatTheSameBotPlaysToTheEndForFree) {
  Ponderer slow{10s};
  Ponderer quick{0s};
  arena::MatchSetup setup{*make_rules({.mode = Mode::duel}), sha256("seed")};
  EXPECT_EQ(arena::play_match(setup, {{&slow}, {&quick}}).value().replay.outcome.reason,
            EndReason::locked);
  setup.charges_time = true;
  const Replay replay = arena::play_match(setup, {{&slow}, {&quick}}).value().replay;
  EXPECT_EQ(replay.outcome.reason, EndReason::time);
  EXPECT_EQ(replay.outcome.winner, Seat::second);
  EXPECT_EQ(replay.moves.at(0).at, 10s);
  EXPECT_TRUE(verify(replay));
}

TEST(ChargedTime, IsThePaceOrTheThoughtWhicheverIsLongerWhileTheOpponentPlaysOn) {
  Ponderer slow{700ms};
  Ponderer quick{20ms};
  const Replay replay = arena::play_match({*make_rules({.mode = Mode::race}), "seed", 0, "", true},
                                          {{&slow, 100ms}, {&quick, 100ms}})
                            .value()
                            .replay;
  BySeat<int> made;
  for (const TimedMove& move : replay.moves) {
    EXPECT_EQ(move.at, ++made[move.seat] * (move.seat == Seat::first ? 700ms : 100ms));
  }
  EXPECT_GT(made.first, 5);
}

TEST(ChargedTime, GivesBattlesThatVerifyThoughStonesSpoilMovesOnTheirWay) {
  Ponderer slow{900ms};
  const auto thrower = client::Recipe{bots::Strategy::steady}.make({});
  int spoiled = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Replay replay =
        arena::play_match({*make_rules({}), sha256(std::to_string(seed)), 0, "", true},
                          {{&slow}, {thrower.get()}})
            .value()
            .replay;
    EXPECT_TRUE(verify(replay));
    MatchTime last{};
    for (const TimedMove& move : replay.moves) {
      if (move.seat == Seat::first)
        spoiled += move.at - std::exchange(last, move.at) > 900ms ? 1 : 0;
    }
  }
  EXPECT_GT(spoiled, 0);
}

TEST(SoloInTheArena, HasTheTilesOfTheOfflineGameWithThatSeed) {
  Ponderer bot{0s};
  const Board empty = *Board::rectangle(5, 2);
  const arena::PlayedSolo played = arena::play_solo({empty, 1'000}, 77, bot).value();
  SoloGame game{{.board = empty, .random = seeded_source(77)}};
  for (const RunMove& move : played.replay.moves) ASSERT_TRUE(game.play(move.direction));
  EXPECT_TRUE(game.locked());
  EXPECT_EQ(played.replay.board, game.board());
  EXPECT_TRUE(verify(played.replay));
}

TEST(SoloInTheArena, KeepsNotesUpToTheirLimitAndPlaysOn) {
  Ponderer bot{0s, std::string(arena::most_note_bytes / 4, 'x')};
  const arena::PlayedSolo played = arena::play_solo({*Board::empty(5), 9}, 1, bot).value();
  EXPECT_EQ(played.transcript.notes_size(), 4);
  EXPECT_EQ(played.transcript.lucks_size(), 9);
  EXPECT_EQ(played.end, v1::RUN_END_CUT_OFF);
}

}  // namespace
}  // namespace tilebout::testing
