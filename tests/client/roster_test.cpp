#include "client/arena/roster.hpp"

#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

class Roster : public ::testing::Test {
 protected:
  std::string roster_from(const std::string& bytes, const arena::WantedColumns& wanted = {}) {
    const arena::Roster roster = arena::read_roster(scratch.write("roster.csv", bytes), wanted);
    account = roster.account;
    std::string all;
    for (const auto& [name, recipe, pace] : roster.entrants) {
      all.append(name).append("=").append(recipe.command.empty() ? name_of(recipe.strategy)
                                                                 : recipe.command) += '|';
    }
    return all;
  }

  std::string refusal(const std::string& bytes, const arena::WantedColumns& wanted = {}) {
    return failure_of([&] { roster_from(bytes, wanted); });
  }

  Scratch scratch;
  std::string account;
};

TEST_F(Roster, ReadsTheSameHoweverItWasSaved) {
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

TEST_F(Roster, FindsItsColumnsByTheirHeadings) {
  for (const char* bytes :
       {"Name,Command,Email\r\nAda,greedy,a@example.org\r\nJörg,./j -x,j@example.org\r\n",
        "No.,Command,Name\n1,greedy,Ada\n2,./j -x,Jörg\n",
        "Class 7B contest,\n,\nName,Command\nAda,greedy\nJörg,./j -x\n",
        "Class 7B, autumn\nSTUDENT NAME;Class;Program:\nAda;7b;greedy\nJörg;;./j -x\n",
        "#,Bot,Command\n1,Ada,greedy\n2,Jörg,./j -x\n",
        "Name,Team,Bot,Remarks\nAda,Red,greedy,\"late,\nagain\"\nJörg,Blue,./j -x\n",
        "Name,Command,\nAda,greedy,7b\nJörg,./j -x,7b\n"}) {
    EXPECT_EQ(roster_from(bytes), "Ada=greedy|Jörg=./j -x|") << bytes;
    EXPECT_THAT(account, HasSubstr("is the heading")) << bytes;
  }
}

TEST_F(Roster, AsksAboutAnUnclearHeadingAndTakesTheAnswer) {
  const std::string german = "Schüler,Python Datei\nAda,greedy\n";
  EXPECT_THAT(refusal(german), HasSubstr(R"(--bot-column each one of "Schüler", "Python Datei")"));
  EXPECT_EQ(roster_from(german, {"Schüler", "python datei"}), "Ada=greedy|");
  EXPECT_EQ(roster_from(german, {"A", "2"}), "Ada=greedy|");
  EXPECT_THAT(refusal(german, {"Pupil", "2"}), HasSubstr("no column is headed \"Pupil\""));

  const std::string two_names = "Team,Student,Command\nRed,Ada,1\n";
  EXPECT_THAT(refusal(two_names), HasSubstr(R"(Give --name-column one of "Team", "Student")"));
  EXPECT_EQ(roster_from(two_names, {"Student", ""}), "Ada=random|");
  EXPECT_EQ(roster_from("greedy,7b,Ada\n", {"3", "1"}), "Ada=greedy|");
}

TEST_F(Roster, RunsAPythonFileThatIsNamedAlone) {
  scratch.write("ada's bot.py", "");
  scratch.write("b.py", "");
  EXPECT_EQ(
      roster_from(
          "Student,Python file\nAda,ada's bot.py\nBob,b.py\nCy,c.py\nDi,python3 d.py\nEd,N/A\n"),
      R"(Ada=python3 'ada'\''s bot.py'|Bob=python3 b.py|)");
  EXPECT_THAT(account, HasSubstr("Line 4 with \"Cy\" is left out, since there is no file"));
}

TEST_F(Roster, DropsAndTakesNoRowInSilence) {
  scratch.write("a.py", "");
  EXPECT_EQ(roster_from("#1 Team,3\n# Absent\nAda,python3 a.py,7b\nBob,\n,greedy\nCy,gredy\n"
                        "Di,not handed in\nEd,./e --depth 1,2\nFay,weights:none\nTotal,2\n"),
            "#1 Team=steady|Ada=python3 a.py|Ed=./e --depth 1,2|");
  for (const char* said :
       {"1  #1 Team  steady", "Line 2 is skipped as a comment",
        R"(Line 3 has more cells, which are ignored: "7b")",
        R"(Line 4 is left out, since "Bob" has no bot)", "Line 5 is left out, since it has no name",
        R"(Line 6 with "Cy" is left out, since "gredy" is no bot)",
        R"("not handed in" is no command)",
        "Line 8 has more cells, which are read as part of its command", "No such file",
        "Line 10 is skipped as a total"}) {
    EXPECT_THAT(account, HasSubstr(said));
  }
}

TEST_F(Roster, NamesTheLineAndTheCauseOfAMistake) {
  EXPECT_THAT(refusal("ada,random\n\nADA,greedy"), HasSubstr("line 3: ADA is there twice"));
  EXPECT_THAT(refusal("ada,gredy"), HasSubstr("\"gredy\" is no bot"));
  EXPECT_THAT(refusal("ada,weights:none"), HasSubstr("No such file"));
  EXPECT_THAT(refusal("M\x81ller,1"), HasSubstr("unknown encoding"));
  EXPECT_THAT(refusal("# nobody"), HasSubstr("names no bot"));
  for (const char* start : {"PK\x03\x04\x14\x81", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"}) {
    EXPECT_THAT(refusal(start), HasSubstr("a spreadsheet's own file: save it as CSV"));
  }
}

TEST_F(Roster, HasItsLimits) {
  std::string rows;
  for (std::size_t i = 0; i < arena::max_entrants; ++i) rows += "bot " + std::to_string(i) + ",1\n";
  EXPECT_THAT(roster_from(rows), HasSubstr("bot 499=random"));
  EXPECT_THAT(refusal(rows + "last,1"), HasSubstr("line 501: a roster has at most 500 bots"));
  EXPECT_THAT(refusal(rows + rows + rows + rows + rows), HasSubstr("over 2,000 rows"));
  EXPECT_THAT(refusal("a," + std::string(1 << 20, '"')), HasSubstr("over 1 MiB"));
}

}  // namespace
}  // namespace tilebout::testing
