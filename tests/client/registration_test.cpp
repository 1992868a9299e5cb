#include "client/core/registration.hpp"

#include <future>

#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

TEST(RegistrationKey, IsTheSameForAllWhoAskAtOnceAndNewOnceItIsRemoved) {
  const Scratch scratch;
  const client::RegistrationKey key{scratch / "new/token", "Ada"};
  std::vector<std::future<std::string>> askers(8);
  for (auto& asker : askers) {
    asker = std::async(std::launch::async, [&] { return key.load_or_make(); });
  }
  const std::string first = key.load_or_make();
  EXPECT_EQ(first.size(), 64);
  for (auto& asker : askers) EXPECT_EQ(asker.get(), first);
  EXPECT_EQ(contents_of(scratch / "new/token.registration-ada"), first + "\n");

  key.remove();
  EXPECT_TRUE(std::filesystem::is_empty(scratch / "new"));
  EXPECT_NE(key.load_or_make(), first);
}

TEST(RegistrationKey, IsNeverSomeOtherFilesText) {
  const Scratch scratch;
  scratch.write("token.registration-ada", "Dear diary");
  const client::RegistrationKey key{scratch / "token", "ada"};
  EXPECT_THAT(failure_of([&] { return key.load_or_make(); }), HasSubstr("no registration key"));
}

}  // namespace
}  // namespace tilebout::testing
