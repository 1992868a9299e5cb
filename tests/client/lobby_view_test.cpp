#include "client/console/lobby_view.hpp"

#include "client/core/invitation_wording.hpp"
#include "client/core/series_wording.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

std::string lobby_text(const std::string& status_json, console::Size size, bool offline = false) {
  const auto status = parsed<v1::Status>(status_json);
  const client::Address server;
  console::Canvas canvas{size, {}};
  console::draw_lobby(canvas, {.status = status,
                               .server = server,
                               .you = parsed<v1::Player>("{name: 'ada'}"),
                               .offline = offline});
  return canvas.to_text();
}

TEST(LobbyView, KeepsTheCodeAndItsCancelKeyInAWindowOfAnyHeight) {
  for (int height = 3; height <= 24; ++height) {
    EXPECT_THAT(lobby_text("{challenge: {code: 'FHKLMQ'}, seek: {}}", {40, height}),
                ::testing::AllOf(HasSubstr("FHK LMQ"), HasSubstr("x: stop looking")));
  }
}

TEST(LobbyView, SaysWhoWaitsOnlyWhileItCanKnow) {
  const std::string status =
      "{challenge: {code: 'FHKLMQ', waiting: [{name: 'bob'}, {name: 'cy'}]}}";
  EXPECT_THAT(lobby_text(status, {80, 24}), HasSubstr("bob and 1 more have accepted"));
  EXPECT_THAT(lobby_text(status, {80, 24}, true), Not(HasSubstr("bob")));
}

TEST(LobbyView, ShowsAnInvitationWithAnUnknownModeAndNoHost) {
  EXPECT_THAT(
      lobby_text("{invitation: {rules: {mode: 99}, hostIs: 'AVAILABILITY_AWAY'}}", {80, 24}),
      ::testing::AllOf(HasSubstr("A friend invites you"), HasSubstr("this release lacks"),
                       HasSubstr("Your friend is away.")));
}

TEST(TypedCode, IsFoundInALinkAndAmongStrayPunctuation) {
  for (const char* typed : {"fhk-lmq", " 'FHK LMQ'.", "<https://a.example/x/#/join/FHKLMQ>,",
                            "HTTP://A/#/JOIN/fhklmq/", "see http://a/#/join/FHKLMQ?from=b now"}) {
    EXPECT_EQ(client::code_in(typed), "FHKLMQ") << typed;
  }
  EXPECT_EQ(client::code_in("..."), "");
}

TEST(SeriesWording, PutsTheReadersWinsFirstAndSurvivesNonsense) {
  const auto standing = [](const std::string& fields, std::optional<std::uint32_t> you) {
    return client::standing_of(
        parsed<v1::Series>("{firstTo: 3, players: [{name: 'ada'}, {name: 'bob'}], " + fields + "}"),
        you);
  };
  EXPECT_EQ(standing("wins: [1, 2]", 0), "You trail 1-2, first to 3.");
  EXPECT_EQ(standing("wins: [1, 2]", {}), "bob leads 2-1, first to 3.");
  EXPECT_EQ(standing("wins: [1, 3], finished: true, winner: 1", 1), "You win the series 3-1.");
  EXPECT_EQ(standing("wins: [2, 2], finished: true, end: 2", 1), "The series is drawn 2-2.");
  EXPECT_EQ(standing("wins: [1], finished: true, winner: 7", 1), "The series is over.");
}

}  // namespace
}  // namespace tilebout::testing
