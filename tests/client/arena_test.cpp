#include "client/arena/in_order.hpp"
#include "client/arena/stable.hpp"
#include "client/bot/program.hpp"
#include "engine/dice.hpp"
#include "tests/support/boards.hpp"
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
        const auto winner = arena::play_match(rules, seed, {{bot.get()}, {bot.get()}}, luck.roll())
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

std::string roster_from(const std::string& bytes) {
  const Scratch scratch;
  std::string all;
  for (const auto& [name, recipe, pace] : arena::read_roster(scratch.write("roster.csv", bytes))) {
    all.append(name).append("=").append(recipe.command.empty() ? name_of(recipe.strategy)
                                                               : recipe.command) += '|';
  }
  return all;
}

TEST(Roster, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = "Ada Lovelace,python3 a.py --depth 1,2\nBob,steady\n";
  for (const std::string& bytes :
       {clean, as_utf16(clean),
        std::string{"\xef\xbb\xbfName,Command\r\n\r\n# Class 7b\r\n Ada Lovelace , python3 a.py "
                    "--depth 1,2 \r\n,\r\nBob,STEADY"},
        std::string{
            "\"name\",\"bot\",\n\"Ada Lovelace\",\"python3 a.py --depth 1,2\",\n\"Bob\",\"3\",\n"},
        std::string{"sep=;\nAda Lovelace;python3 a.py --depth 1,2;\nBob;Steady;\n"},
        std::string{"Ada Lovelace\tpython3 a.py --depth 1,2\rBob\tsteady\r"}}) {
    EXPECT_EQ(roster_from(bytes), "Ada Lovelace=python3 a.py --depth 1,2|Bob=steady|") << bytes;
  }
  EXPECT_EQ(roster_from(R"("O""Neil, Pat","sh -c ""a b""")"
                        "\n"
                        R"(Q,"./my bot" -v)"),
            R"(O"Neil, Pat=sh -c "a b"|Q="./my bot" -v|)");
  EXPECT_EQ(roster_from("Doe, Jane;./a\nBob;1"), "Doe, Jane=./a|Bob=random|");
  EXPECT_EQ(roster_from("Student,Bot command\nBob,1"), "Bob=random|");
  for (const char* saved : {"José Šik,1", "Jos\xe9 \x8aik,1"}) {
    EXPECT_EQ(roster_from(saved), "José Šik=random|");
  }
}

TEST(Roster, NamesTheLineAndTheCauseOfAMistake) {
  const auto refusal = [](const std::string& bytes) {
    return failure_of([&] { roster_from(bytes); });
  };
  EXPECT_THAT(refusal("ada,random\n\nADA,greedy"), HasSubstr("line 3: ADA is there twice"));
  EXPECT_THAT(refusal("ada,random\nbob"), HasSubstr("line 2: it needs a name"));
  EXPECT_THAT(refusal("ada,gredy"), HasSubstr("\"gredy\" is no bot"));
  EXPECT_THAT(refusal("ada,\"./a\",7b"), HasSubstr("two columns"));
  EXPECT_THAT(refusal("name,command,class\nada,./a,7b"),
              HasSubstr("line 1: it has more than two columns"));
  EXPECT_THAT(refusal("ada,weights:none"), HasSubstr("No such file"));
  EXPECT_THAT(refusal("M\x81ller,1"), HasSubstr("unknown encoding"));
  EXPECT_THAT(refusal("# nobody"), HasSubstr("names no bot"));
}

TEST(Sheet, KeepsNamesTextInEveryFormat) {
  const arena::Sheet sheet{{{"name", "Bot", "=Zo\xc3\xab, \"Z\"\x1b[2J"}, {"elo", "Elo", -12.6}},
                           {{"name", "Bot", "b\xff"}, {"elo", "Elo", arena::Json()}}};
  EXPECT_EQ(to_text(sheet), "Bot            Elo\n=Zo\xc3\xab, \"Z\"?[2J  -13\nb\xef\xbf\xbd\n");
  EXPECT_EQ(to_csv(sheet), "name,elo\n\"'=Zo\xc3\xab, \"\"Z\"\"?[2J\",-13\nb\xef\xbf\xbd,\n");
  EXPECT_EQ(arena::Json::parse(arena::dump(to_json(sheet)))[0]["name"], sheet[0][0].value);
}

TEST(Sheet, LinesUpNamesInAnyScript) {
  const arena::Sheet sheet{{{"name", "Bot", "李明"}, {"elo", "Elo", 1}},
                           {{"name", "Bot", "Zoe\u0308"}, {"elo", "Elo", 2}}};
  EXPECT_EQ(to_text(sheet), "Bot   Elo\n李明    1\nZoe\u0308     2\n");
}

TEST(Question, ForAProgramHasAllThatAPersonSees) {
  Position position{.rules = *make_rules({.board_size = 3}),
                    .boards = {"2 . . / . # . / . . 8"_board, "4 2 . / 8 . . / 16 . ."_board},
                    .scores = {12, 340},
                    .incoming = {{}, {60'900ms, 61'400ms}}};
  EXPECT_EQ(
      client::line_for({position, Seat::second, 61s, std::uint64_t{5} << 33}),
      R"({"mode":"battle","board":[[4,2,0],[8,0,0],[16,0,0]],"legal":["right","down"],)"
      R"("score":340,"opponentBoard":[[2,0,0],[0,-1,0],[0,0,8]],"opponentScore":12,)"
      R"("incoming":[0,400],"opponentIncoming":[],"target":null,"timeLeftMs":119000,"luck":5,)"
      R"("reloadMs":null,"opponentReloadMs":null})"
      "\n");
  position.rules = *make_rules({.board_size = 3, .version = 2});
  position.loaded_at = {60s, 62'500ms};
  EXPECT_THAT(client::line_for({position, Seat::second, 61s, 0}),
              HasSubstr(R"("reloadMs":1500,"opponentReloadMs":0})"));
  position.rules = *make_rules({.mode = Mode::duel, .board_size = 3});
  position.clocks = {5s, 9s};
  EXPECT_THAT(client::line_for({position, Seat::first, 1s, 0}), HasSubstr(R"("timeLeftMs":4000,)"));
}

}  // namespace
}  // namespace tilebout::testing
