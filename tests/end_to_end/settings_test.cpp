#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {
namespace {

class ASetting : public EndToEnd {
 protected:
  // The server runs in an empty folder.
  [[nodiscard]] Words command(const Words& environment, const Words& flags) const {
    return Words{"env", "-C", home.path()} + environment +
           Words{program("tilebout-server"), "--listen", address()} + flags;
  }

  [[nodiscard]] std::string refusal(const Words& environment, const Words& flags) const {
    Process refused{command(environment, flags)};
    wait_until("a refusal", [&] { return !refused.running(); });
    EXPECT_EQ(refused.wait(), 1);
    EXPECT_TRUE(std::filesystem::is_empty(home.path()));
    EXPECT_THAT(refused.out() + refused.err(), Not(HasSubstr("sesame")));
    return refused.err();
  }

  [[nodiscard]] std::string refusal_of_line(const std::string& line) const {
    return refusal({}, {"--config", scratch.write("conf", line)});
  }

  Scratch home;
};

TEST_F(ASetting, WithAnInvisibleCharacterIsRefusedFromEverySource) {
  for (const auto& [letter, name] :
       std::vector<std::pair<std::string, std::string>>{{"\u00a0", "U+00A0"},
                                                        {"\xa0", "U+00A0"},
                                                        {"\u200b", "U+200B"},
                                                        {"\ufeff", "U+FEFF"},
                                                        {"\x1b", "U+001B"}}) {
    for (const std::string& value : {letter, letter + "a.db", "a.db" + letter}) {
      EXPECT_THAT(refusal_of_line("database =" + value), HasSubstr(name));
      EXPECT_THAT(refusal({"TILEBOUT_DATABASE=" + value}, {}), HasSubstr(name));
      EXPECT_THAT(refusal({}, {"--database", value}), HasSubstr(name));
    }
    EXPECT_THAT(refusal_of_line("database" + letter + "= a.db"), HasSubstr(name));
    EXPECT_THAT(refusal({"TILEBOUT_DATABASE" + letter + "=a.db"}, {}), HasSubstr(name));
    EXPECT_THAT(refusal({}, {"--database" + letter + "a.db"}), HasSubstr(name));
    EXPECT_THAT(refusal({}, {"backup", "copy" + letter}), HasSubstr(name));
    for (const char* setting : {"nats", "tls-key", "threads", "log-level", "trusted-proxy"}) {
      EXPECT_THAT(refusal_of_line(setting + (" = 1" + letter)), HasSubstr(name));
    }
  }
  EXPECT_THAT(refusal({"TILEBOUT_DATABASE=a.db\r"}, {}), HasSubstr("ends with white space"));
}

TEST_F(ASetting, NamesAFileByItsBytesWhateverTheConfigFilesEncoding) {
  for (const std::string name : {"Müller.db", "M\xfcller.db"}) {
    Process served{command({}, {"--config", scratch.write("conf", "database = " + name)})};
    served.line_after("listening on");
    EXPECT_TRUE(std::filesystem::exists(home / name));
  }
}

TEST_F(ASetting, ForPostgresIsWhateverLibpqTakes) {
  const Postgres postgres;
  must_run({Postgres::program("psql"), postgres.url(), "-c",
            R"(CREATE ROLE "me@corp.example" LOGIN SUPERUSER)", "-c", R"(CREATE DATABASE "a@b")"});
  const std::string host = "postgresql://" + postgres.url().substr(postgres.url().find('@') + 1);
  EXPECT_THAT(refusal({}, {"--database", host + "?user=you@corp.example&password=sesame@"}),
              HasSubstr(R"(role "you@corp.example" does not exist)"));
  for (const std::string& url : {host + "?user=me@corp.example", postgres.url("tilebout", "a@b")}) {
    Process served{command({}, {"--database", url})};
    EXPECT_THAT(served.line_after("listening on"), HasSubstr(address()));
  }
}

TEST_F(ASetting, ForPostgresNeverShowsAPieceOfAPasswordThatLibpqMisplaces) {
  const Postgres postgres;
  const std::string host = postgres.url().substr(postgres.url().find('@') + 1);
  for (const std::string& url :
       Words{"ada:open@sesame@" + host, "127.0.0.1:sesame/x@" + host,
             "tilebout@" + host + "sesame@x/db", "tilebout@" + host + "&password=sesame",
             "a?password=sesame@" + host, "a?user=me@127.0.0.1&password=sesame"}) {
    EXPECT_THAT(refusal({}, {"--database", "postgresql://" + url}), HasSubstr("write @ as %40"));
  }
  for (const char* misplaced : {"postgresql://ada:open \"sesame@a", "host=a password=sesame"}) {
    for (const char* flag : {"--threads", "--log-level"}) {
      EXPECT_THAT(refusal({}, {flag, misplaced}), HasSubstr("..."));
    }
  }
}

}  // namespace
}  // namespace tilebout::testing
