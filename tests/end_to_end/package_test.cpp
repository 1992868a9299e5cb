#include <regex>

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class Package : public EndToEnd {
 protected:
  // Builds tests/package, and runs what uses the engine.
  void expect_outsider_to_build(const Words& settings) {
    must_run(Words{"cmake", "-G", "Ninja", "-S", in_source("tests/package"), "-B",
                   scratch / "outsider"} +
             settings);
    must_run({"cmake", "--build", scratch / "outsider"});
    EXPECT_EQ(must_run({scratch / "outsider/uses_engine"}), "4 . / 4 .\n");
  }
};

TEST_F(Package, InstalledIsFoundByAnOutsideProjectWhoseBotPlays) {
  must_run({"cmake", "--install", in_build(""), "--prefix", scratch / "usr"});
  expect_outsider_to_build(
      {"-DCMAKE_PREFIX_PATH=" + scratch / "usr", "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"});
  start();
  EXPECT_EQ(must_run({scratch / "outsider/example/my_bot", address()}), "fair\n");
}

TEST_F(Package, FetchedFromGitGivesTheEngineWithoutTheServersDependencies) {
  const std::string repository = scratch / "repository";
  must_run({"git", "init", "--initial-branch=main", repository});
  for (const char* part : {"CMakeLists.txt", "cmake", "engine", "proto", "server", "client"}) {
    must_run({"cp", "-r", in_source(part), repository});
  }
  must_run({"git", "-C", repository, "add", "."});
  must_run({"git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org",
            "-c", "commit.gpgsign=false", "commit", "-m", "All"});
  Words settings{"-DTILEBOUT_GIT=file://" + repository, "-DCMAKE_UNITY_BUILD=ON",
                 "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"};
  for (const std::string name :
       {"Boost", "Protobuf", "spdlog", "fmt", "CLI11", "SQLite3", "GTest", "Curses", "ICU"}) {
    settings.push_back("-DCMAKE_DISABLE_FIND_PACKAGE_" + name + "=ON");
  }
  expect_outsider_to_build(settings);
}

TEST_F(Package, AsADebHasAllItsPartsAndPlaysAMatchOutsideTheCheckout) {
  must_run({"cpack", "--config", in_build("CPackConfig.cmake"), "-B", scratch.path(), "-D",
            "CPACK_DEBIAN_FILE_NAME=tilebout.deb"});
  EXPECT_THAT(must_run({"dpkg-deb", "--field", scratch / "tilebout.deb", "Depends"}),
              ::testing::AllOf(HasSubstr("libprotobuf"), HasSubstr("procps")));
  must_run({"dpkg-deb", "--extract", scratch / "tilebout.deb", scratch / "root"});
  const std::string usr = scratch / "root/usr";
  EXPECT_THAT(contents_of(usr + "/lib/systemd/system/tilebout-server.service"),
              HasSubstr("ExecStart=/usr/bin/"));
  EXPECT_THAT(must_run({"zcat", usr + "/share/man/man1/tilebout-server.1.gz"}),
              HasSubstr(".SH SYNOPSIS"));
  const std::string complete =
      R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tilebout; echo "${COMPREPLY[@]}")";
  const Words completion{"bash", "-c", complete,
                         usr + "/share/bash-completion/completions/tilebout"};
  EXPECT_EQ(must_run(completion + Words{usr + "/bin/tilebout", "s"}), "solo series slide\n");
  EXPECT_EQ(must_run(completion + Words{usr + "/bin/tilebout", "solo", "--t"}),
            "--target --timed --token-file\n");
  EXPECT_EQ(must_run(completion + Words{usr + "/bin/tilebout", "records", "--board", "3"}),
            "3x3 3x4\n");
  const Words tournament = completion + Words{usr + "/bin/tilebout", "tournament"};
  EXPECT_EQ(must_run(tournament + Words{"s"}), "show start\n");
  EXPECT_EQ(must_run(tournament + Words{"create", "--ro"}), "--rounds\n");
  EXPECT_EQ(must_run(tournament + Words{"create", "--format", "r"}), "round-robin\n");
  std::string modes;
  for (const Mode mode : all_modes) {
    modes.append(traits_of(mode).name).append(mode == all_modes.back() ? "\n" : " ");
  }
  EXPECT_EQ(must_run(completion + Words{usr + "/bin/tilebout", "arena", "--mode", ""}), modes);

  server.emplace(Words{"env", "-C", scratch.path(), usr + "/bin/tilebout-server", "--config",
                       usr + "/share/tilebout/server.conf", "--blocked-names",
                       usr + "/share/tilebout/blocked-names.txt", "--database", "here.db",
                       "--listen", "127.0.0.1:0", "--countdown-ms", "0", "--move-interval-ms", "0",
                       "--message-rate", "0"});
  EXPECT_THAT(must_run({usr + "/bin/tilebout", "bot", "--house", "1", "--mode", "duel", "--server",
                        server->line_after("listening on ")}),
              HasSubstr("Verified"));
}

TEST_F(Package, ServiceStartsAfterTheNetworkAndNeverGivesUp) {
  const std::string text = contents_of(in_source("cmake/package/tilebout-server.service"));
  const std::size_t service = text.find("[Service]");
  EXPECT_THAT(text.substr(0, service),
              ::testing::AllOf(HasSubstr("\nWants=network-online.target\n"),
                               HasSubstr("\nAfter=network-online.target postgresql.service"),
                               HasSubstr("\nStartLimitIntervalSec=0\n")));
  EXPECT_THAT(text.substr(service), HasSubstr("\nRestart=on-failure\n"));

  // Only a failure is tried again.
  const std::string nobody = "postgresql://127.0.0.1:" + std::to_string(reserve_port());
  EXPECT_EQ(run({program("tilebout-server"), "--listen", address(), "--database", nobody}).status,
            1);
}

TEST_F(Package, ConfiguringWithoutANewEnoughBoostNamesTheCause) {
  const Ran ran = run({"cmake", "-G", "Ninja", "-S", in_source(""), "-B", scratch.path(),
                       "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, HasSubstr("needs Boost 1.81 or later"));
}

TEST(Manuals, NameEveryFlagThatTheProgramsHave) {
  const auto expect_flags_in = [](const Words& command, const Words& pages) {
    const std::string help = must_run(command + Words{"--help"});
    const std::regex flag{"--[a-z][a-z-]*"};
    for (const std::string& page : pages) {
      const std::string text = contents_of(in_source(page));
      for (auto found = std::sregex_iterator{help.begin(), help.end(), flag};
           found != std::sregex_iterator{}; ++found) {
        EXPECT_NE(text.find(found->str()), std::string::npos)
            << found->str() << " is not in " << page;
      }
    }
  };
  expect_flags_in({program("tilebout-server")},
                  {"cmake/package/tilebout-server.1", "docs/operating.md"});
  for (const char* command :
       {"play", "solo", "watch", "replay", "review", "verify", "leaderboard", "records", "runs"}) {
    expect_flags_in({program("tilebout"), command},
                    {"cmake/package/tilebout.1", "docs/playing.md"});
  }
  for (const char* command : {"bot", "arena", "train"}) {
    expect_flags_in({program("tilebout"), command}, {"cmake/package/tilebout.1", "docs/bots.md"});
  }
  expect_flags_in({program("tilebout"), "question"},
                  {"cmake/package/tilebout.1", "docs/why-it-lost.md"});
  for (const char* command : {"code", "sign-in", "new-token", "export", "delete"}) {
    expect_flags_in({program("tilebout"), "account", command}, {"docs/accounts.md"});
  }
  for (const char* command : {"create", "list", "show", "start"}) {
    expect_flags_in({program("tilebout"), "tournament", command},
                    {"cmake/package/tilebout.1", "docs/tournaments.md"});
  }
  expect_flags_in({program("tilebout"), "load"},
                  {"cmake/package/tilebout.1", "docs/performance.md"});
}

}  // namespace
}  // namespace tilebout::testing
