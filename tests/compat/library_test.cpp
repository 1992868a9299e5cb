#include "tests/compat/last_release.hpp"
#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class PublicApi : public EndToEnd {
 protected:
  // Builds tests/compat/public_api, and runs its programs against the present server.
  void expect_to_build_and_run(const std::string& prefix, const Words& settings = {}) {
    must_run(Words{"cmake", "-G", "Ninja", "-S", in_source("tests/compat/public_api"), "-B",
                   scratch / "build", "-DCMAKE_PREFIX_PATH=" + prefix} +
             settings);
    must_run({"cmake", "--build", scratch / "build", "--parallel", "1"});
    EXPECT_EQ(must_run({scratch / "build/on_the_engine"}), "the engine is as released\n");
    start();
    EXPECT_EQ(must_run({scratch / "build/on_the_client", address(), scratch / "token"}),
              "the client library is as released\n");
  }
};

TEST_F(PublicApi, ProgramsIncludeEveryHeaderThatTheReleaseInstalled) {
  const std::string programs = contents_of(in_source("tests/compat/public_api/engine.cpp")) +
                               contents_of(in_source("tests/compat/public_api/client.cpp"));
  const std::filesystem::path folder = in_last_release("include/tilebout");
  int headers = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (entry.is_directory()) continue;
    const std::string name = entry.path().lexically_relative(folder);
    EXPECT_NE(programs.find("#include \"" + name + '"'), std::string::npos) << name;
    ++headers;
  }
  EXPECT_EQ(headers, 27);
}

// So nobody can make the next test pass by changing the programs along with the library.
TEST_F(PublicApi, ProgramsWorkOnTheOldLibrary) { expect_to_build_and_run(in_last_release("")); }

TEST_F(PublicApi, ProgramsAndTheOldExampleWorkOnTheNewLibrary) {
  must_run({"cmake", "--install", in_build(""), "--prefix", scratch / "usr"});
  expect_to_build_and_run(scratch / "usr",
                          {"-DEXAMPLE=" + in_last_release("share/doc/tilebout/examples/cpp")});
  EXPECT_EQ(must_run({scratch / "build/example/my_bot", address()}), "fair\n");
}

}  // namespace
}  // namespace tilebout::testing
