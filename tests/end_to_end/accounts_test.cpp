// What a player does with their own account.

#include <regex>

#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/hosting.hpp"
#include "tilebout/v1/account.pb.h"

namespace tilebout::testing {
namespace {

using ::testing::ContainsRegex;

class OwnAccount : public OnEitherDatabase<Hosting> {
 protected:
  OwnAccount() { start(with_rare_pings()); }

  [[nodiscard]] HttpAnswer post(const std::string& route, const std::string& token,
                                const std::string& body = "") const {
    return answer_to(port, "POST /api/v1/" + route + " HTTP/1.0\r\nAuthorization: Bearer " + token +
                               "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" +
                               body);
  }

  // As the player whose token is in that file.
  [[nodiscard]] Words from(const std::string& device, const Words& words) const {
    return tilebout(words + Words{"--token-file", scratch / device});
  }

  [[nodiscard]] std::string code_from(const std::string& device) const {
    const std::string out = must_run(from(device, {"account", "code"}));
    std::smatch code;
    EXPECT_TRUE(std::regex_search(out, code, std::regex{"http://[^ ]*/#/sign-in/[A-Z0-9-]{14}"}))
        << out;
    return code[0];
  }
};

INSTANTIATE_TEST_SUITE_P(On, OwnAccount, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(OwnAccount, GoesToASecondDeviceByACodeThatWorksOnce) {
  const std::string token = named("Ada").token();
  scratch.write("laptop", token);
  const std::string replaced = code_from("laptop");
  const std::string link = code_from("laptop");
  EXPECT_THAT(error_of({"account", "sign-in", replaced}), HasSubstr("that code is wrong"));
  EXPECT_THAT(run(from("laptop", {"account", "sign-in", link})).err,
              HasSubstr("has a token already"));
  EXPECT_THAT(must_run(from("phone", {"account", "sign-in", link})), HasSubstr("signed in as Ada"));
  EXPECT_EQ(contents_of(scratch / "phone"), token + "\n");
  EXPECT_THAT(error_of({"account", "sign-in", link}), HasSubstr("has been used"));
  EXPECT_THAT(error_of({"account", "sign-in", "FHKL"}), HasSubstr("12 letters"));

  must_run(tilebout({"account", "sign-in", code_from("phone")}));
  EXPECT_THAT(must_run(tilebout({"account", "code", "--name", "ada"})), HasSubstr("Your code is"));
  EXPECT_THAT(server->err(), Not(HasSubstr(token)));
}

TEST_P(OwnAccount, GetsANewTokenWhichEndsTheOldOneWithItsConnectionAndItsCode) {
  RemotePlayer& thief = named("ada");
  scratch.write("laptop", thief.token());
  const std::string link = code_from("laptop");
  must_run(from("laptop", {"account", "new-token"}));
  EXPECT_EQ(thief.next(), "error:BAD_TOKEN");
  EXPECT_EQ(stranger().ask("{hello: {token: '" + thief.token() + "'}}"), "error:BAD_TOKEN");
  EXPECT_THAT(error_of({"account", "sign-in", link}), HasSubstr("that code is wrong"));
  const std::string first = contents_of(scratch / "laptop");
  must_run(from("laptop", {"account", "new-token"}));
  EXPECT_NE(contents_of(scratch / "laptop"), first);
  EXPECT_THAT(code_from("laptop"), HasSubstr("sign-in"));
  scratch.write("phone", thief.token());
  EXPECT_THAT(run(from("phone", {"account", "new-token"})).err, HasSubstr("ask the operator"));
}

TEST_P(OwnAccount, GoesToASecondDeviceByItsLinkAloneWhereAnInvitationIsNeeded) {
  scratch.write("laptop", named("Ada").token());
  kill();
  start({"--invitation-code", "hill-school-2027"});
  const std::string out =
      must_run(from("laptop", {"account", "code", "--invitation", "hill-school-2027"}));
  EXPECT_THAT(out, ContainsRegex("account sign-in .* --invitation hillschool2027"));
  std::smatch link;
  ASSERT_TRUE(std::regex_search(out, link, std::regex{"http://[^ \n]*/sign-in/[A-Z0-9-]{14}"}));
  for (const auto& file : std::filesystem::recursive_directory_iterator{scratch / ""}) {
    if (file.path().string().ends_with("invitation")) std::filesystem::remove(file);
  }
  EXPECT_THAT(error_of({"leaderboard"}), HasSubstr("invitation code"));
  EXPECT_THAT(must_run(from("phone", {"account", "sign-in", link[0]})), HasSubstr("signed in"));
}

TEST_P(OwnAccount, GetsTheSameNewTokenAgainAfterALostAnswerButOnlyWithTheSameKey) {
  const std::string old = named("ada").token();
  const auto replace = [&](char key) {
    return post("account/token", old, R"({"key": ")" + std::string(32, key) + R"("})");
  };
  const std::string fresh = parsed<v1::Credentials>(replace('a').body).token();
  EXPECT_EQ(parsed<v1::Credentials>(replace('a').body).token(), fresh);
  EXPECT_EQ(replace('b').status, 401);
  greeted("{token: '" + fresh + "'}");
}

TEST_P(OwnAccount, IsExportedWholeAndThenDeleted) {
  create("swiss", "all", {"--unlisted"});
  const Words as_host{"--name", "host"};
  must_run(operator_command({"rename-player", "host", "Host"}));
  must_run(
      tilebout(Words{"bot", "--house", "1", "--mode", "race", "--target", "16", "--matches", "23"} +
               as_host));
  must_run(tilebout(Words{"bot", "--solo", "--board", "2x4", "--strategy", "random"} + as_host));
  EXPECT_THAT(must_run(tilebout(Words{"account", "export", scratch / "mine"} + as_host)),
              HasSubstr("Matches: 23, runs: 1, tournaments: 1.\n"));
  EXPECT_THAT(must_run(tilebout({"verify", scratch / "mine/matches", scratch / "mine/runs"})),
              HasSubstr("All 24 are in order"));
  EXPECT_THAT(parsed<v1::AccountData>(contents_of(scratch / "mine/account.json")).tournament_ids(),
              ElementsAre(id));
  const auto profile = parsed<v1::Profile>(contents_of(scratch / "mine/profile.json"));

  EXPECT_THAT(error_of(Words{"account", "delete"} + as_host, "yes\n"),
              HasSubstr("nothing was deleted"));
  must_run(tilebout(Words{"account", "delete"} + as_host), "HOST\n");
  EXPECT_EQ(get(port, "/api/v1/players/host").status, 404);
  for (const v1::MatchSummary& match : profile.matches()) {
    EXPECT_THAT(get(port, "/api/v1/matches/" + match.match().id()).body,
                HasSubstr("Deleted player"));
  }
  EXPECT_EQ(get(port, "/api/v1/runs/" + profile.bests(0).run_id()).status, 404);
  EXPECT_THAT(error_of(Words{"account", "code"} + as_host), HasSubstr("there is no token"));
}

TEST_P(OwnAccount, IsRefusedToAnybodyElseWithTheCause) {
  const std::string token = named("ada").token();
  const HttpAnswer anonymous = get(port, "/api/v1/account");
  EXPECT_EQ(anonymous.status, 401);
  EXPECT_THAT(anonymous.head, HasSubstr("WWW-Authenticate: Bearer"));
  EXPECT_EQ(post("account/code", "tb_" + std::string(48, '0')).status, 401);
  EXPECT_THAT(post("account/code", greeted().token()).body, HasSubstr("a guest has no account"));
  EXPECT_EQ(get(port, "/api/v1/account/deletion").status, 405);
  EXPECT_EQ(post("account", token).status, 405);
  for (const char* body : {"", "{", "{}", R"({"name": "bob"})"}) {
    EXPECT_EQ(post("account/deletion", token, body).status, 400) << body;
  }
  EXPECT_EQ(post("account/token", token, R"({"key": "short"})").status, 400);
  must_run(operator_command({"ban", "ada"}));
  EXPECT_EQ(post("account/deletion", token, R"({"name": "ada"})").status, 403);
  EXPECT_EQ(get(port, "/api/v1/players/ada").status, 200);
  EXPECT_THAT(error_of({"account", "export", scratch / "x"}),
              ContainsRegex("whose account.*--name"));
}

}  // namespace
}  // namespace tilebout::testing
