#include <map>

#include "proto/text.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/places.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

using Prefixes = std::vector<std::string>;

// Each "file: header" under `folder` whose header begins with one of `forbidden`.
std::vector<std::string> includes_of(const std::string& folder, const Prefixes& forbidden) {
  std::vector<std::string> found;
  for (const auto& file : std::filesystem::recursive_directory_iterator{in_source(folder)}) {
    std::istringstream text{file.is_regular_file() ? contents_of(file.path()) : ""};
    for (std::string line; std::getline(text, line);) {
      if (!line.starts_with("#include ")) continue;
      const std::string header = line.substr(10);
      if (std::ranges::any_of(forbidden,
                              [&](const auto& prefix) { return header.starts_with(prefix); })) {
        found.push_back(file.path().string() + ": " + header);
      }
    }
  }
  return found;
}

TEST(Includes, PointOneWay) {
  ASSERT_THAT(includes_of("server/core", {"engine/"}), Not(IsEmpty())) << "the search itself works";
  for (const auto& [folder, forbidden] : std::map<std::string, Prefixes>{
           {"engine",
            {"proto/", "tilebout/", "server/", "client/", "tests/", "google/", "boost/", "spdlog/",
             "fmt/", "iostream", "fstream", "thread", "random"}},
           {"proto", {"server/", "client/", "tests/", "boost/asio", "boost/beast"}},
           {"server", {"client/", "tests/"}},
           {"server/core",
            {"server/bus/", "server/cluster/", "server/net/", "server/review/", "server/store/",
             "server/threads/", "tilebout/cluster/", "boost/", "sqlite", "thread"}},
           {"server/cluster",
            {"server/bus/", "server/net/", "server/store/", "boost/", "nats/", "thread"}},
           {"server/review",
            {"server/bus/", "server/cluster/", "server/net/", "server/store/", "boost/"}},
           {"server/bus", {"server/net/", "server/store/", "boost/"}},
           {"server/net", {"server/bus/", "server/cluster/", "server/store/", "sqlite"}},
           {"server/store", {"server/bus/", "server/cluster/", "server/net/", "boost/"}},
           {"client", {"server/", "tests/", "tilebout/storage/", "tilebout/cluster/"}},
           {"client/core",
            {"client/arena/", "client/bot/", "client/commands/", "client/console/", "client/flags/",
             "client/load/", "client/review/"}}}) {
    EXPECT_THAT(includes_of(folder, forbidden), IsEmpty());
  }
}

// Each layer of the server's core may include only those in the rows above its own.
TEST(Includes, InTheCorePointFromTheOrganisersDownToTheBase) {
  const std::vector<Prefixes> layers{
      {"base"}, {"storage"}, {"runtime"}, {"session", "match", "run", "lobby"}, {"organisers"}};
  Prefixes allowed;
  for (const Prefixes& layer : layers) {
    for (const std::string& folder : layer) {
      for (const std::string& line : includes_of("server/core/" + folder, {"server/core/"})) {
        const std::string header = line.substr(line.rfind("server/core/") + 12);
        const std::string target = header.substr(0, header.find('/'));
        EXPECT_TRUE(target == folder || std::ranges::count(allowed, target) > 0) << line;
      }
    }
    allowed.insert(allowed.end(), layer.begin(), layer.end());
  }
  for (const auto& entry : std::filesystem::directory_iterator{in_source("server/core")}) {
    if (entry.path().filename() == "CMakeLists.txt") continue;
    EXPECT_THAT(allowed, Contains(entry.path().filename().string())) << "it needs a layer";
  }
}

// So a new organiser adds nothing to the cluster, and none depends on another.
TEST(Includes, OfAnOrganiserAreOnlyInItsOwnFolderTheListAndTheRoutes) {
  using ::testing::ContainsRegex;
  using ::testing::Each;
  EXPECT_THAT(includes_of("server/cluster", {"server/core/organisers/", "server/core/lobby/"}),
              ElementsAre(HasSubstr("organisers/all.hpp")));
  for (const std::string name :
       {"queue", "house", "challenge", "rematch", "series", "tournament"}) {
    EXPECT_THAT(
        includes_of("server", {"server/core/organisers/" + name}),
        Each(ContainsRegex("(organisers/(all|" + name + ")[^ ]*|net/tournament_replies.cpp): ")));
  }
}

TEST(Includes, OfBoostInProtoAreOnlyItsHexAndItsUrls) {
  EXPECT_THAT(includes_of("proto", {"boost/"}),
              ::testing::Each(::testing::ContainsRegex("cpp: boost/(algorithm/hex|url/)")));
}

// With no default, the compiler names each switch that a new kind, mode or reason is missing from.
TEST(Switches, OutsideTheServerHaveNoDefaultThatDoesSomething) {
  int harmless = 0;
  for (const char* folder : {"engine", "proto", "client"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator{in_source(folder)}) {
      const bool is_code = file.path().extension() == ".cpp" || file.path().extension() == ".hpp";
      std::istringstream text{is_code ? contents_of(file.path()) : ""};
      for (std::string line; std::getline(text, line);) {
        if (!wire::trimmed(line).starts_with("default:")) continue;
        EXPECT_EQ(wire::trimmed(line), "default: break;") << file.path();
        ++harmless;
      }
    }
  }
  EXPECT_GT(harmless, 0) << "the search itself works";
}

}  // namespace
}  // namespace tilebout::testing
