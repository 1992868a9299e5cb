// Who may enter, how many there may be of everything, and what a follower costs.
#include <span>

#include "proto/text.hpp"
#include "tests/tournament/fixture.hpp"

namespace tilebout::testing {
namespace {

class TournamentLimits : public TournamentTest {
 protected:
  FakePlayer& client_at(const std::string& address, const std::string& hello = "") {
    FakePlayer& player = stranger(address);
    player.say("{hello: {wantsStatus: true, " + hello + "}}");
    player.say("{caughtUp: {}}");
    return player;
  }

  // Each with a host of its own. Returns the first refusal.
  std::string create_many(int count, const std::string& address) {
    for (; count > 0; --count) {
      FakePlayer& one = client_at(address, "name: 'h" + std::to_string(++hosts_) + "'");
      if (std::string why = refusal_of(one, creating("title: 'a'")); why != "granted") return why;
    }
    return "granted";
  }

 private:
  int hosts_ = 0;
};

TEST_F(TournamentLimits, KeepPeopleAndBotsApartAndGuestsOutOfWhatIsRated) {
  create("SWISS", "eligibility: 'ELIGIBILITY_BOTS'");
  EXPECT_THAT(refusal_of(with_status(), about("enter")), HasSubstr("for bots, not for people"));
  EXPECT_EQ(refusal_of(with_status("bot: true"), about("enter")), "granted");
  create("SWISS", "eligibility: 'ELIGIBILITY_PEOPLE', rated: true, rules: {mode: 'MODE_RACE'}");
  EXPECT_THAT(refusal_of(with_status("bot: true"), about("enter")), HasSubstr("for people"));
  EXPECT_THAT(refusal_of(with_status(), about("enter")), HasSubstr("needs a name"));
}

TEST_F(TournamentLimits, EachFormatHasItsMostEntrants) {
  settings.core.max_per_address = 0;
  for (const auto& [format, most] :
       {std::pair{"ROUND_ROBIN", 20}, {"KNOCKOUT", 256}, {"SWISS", 1'000}, {"ARENA", 1'000}}) {
    create(format);
    std::vector<FakePlayer*> guests(most);
    for (FakePlayer*& guest : guests) guest = &with_status();
    for (FakePlayer* guest : guests) guest->whisper(about("enter"));
    wait({});
    for (FakePlayer* guest : guests) guest->hang_up();
    EXPECT_EQ(view().standings_size(), most);
    EXPECT_THAT(refusal_of(with_status(), about("enter")), HasSubstr("is full"));
  }
}

TEST_F(TournamentLimits, EntriesThatAreTakenBackCannotGrowWithoutEnd) {
  create("KNOCKOUT");
  crash();
  for (std::uint32_t number = 0; number < 2'000; ++number) {
    store.tournament_rows.at(0).entrants.push_back({number, PlayerId{-1 - std::int64_t{number}}});
  }
  EXPECT_THAT(refusal_of(with_status(), about("enter")), HasSubstr("gone again"));
}

TEST_F(TournamentLimits, OneAddressEntersThreeHundredAndThenSlowly) {
  create("ARENA");
  for (int i = 0; i < 300; ++i) {
    FakePlayer& guest = with_status();
    guest.say(about("enter"));
    guest.hang_up();
  }
  EXPECT_EQ(with_status().ask(about("enter")), "error:RATE_LIMITED");
  EXPECT_EQ(refusal_of(client_at("198.51.100.1"), about("enter")), "granted");
}

TEST_F(TournamentLimits, AHostHasFiveThatAreNotOverEvenIfAllAreAskedForAtOnce) {
  create("SWISS");
  std::array<FakePlayer*, 8> tabs{};
  for (FakePlayer*& tab : tabs) tab = &with_status("asHost: true, token: '" + host->token() + "'");
  for (int i = 0; i < 8; ++i) tabs[i]->whisper(creating("title: 'a'", "tab " + std::to_string(i)));
  wait({});
  EXPECT_EQ(host->status().hosted_size(), 5);
  EXPECT_THAT(tabs.back()->error().message(), HasSubstr("at most 5"));
  manage("CANCEL");
  EXPECT_EQ(refusal_of(*host, creating("title: 'a'", "another")), "granted");
}

TEST_F(TournamentLimits, AnAddressHasFiftyAndTheServerFiveHundred) {
  for (int address = 0; address < 10; ++address) {
    EXPECT_EQ(create_many(50, "198.51.100." + std::to_string(address)), "granted");
    EXPECT_THAT(create_many(1, "198.51.100." + std::to_string(address)), HasSubstr("your address"));
  }
  EXPECT_THAT(create_many(1, "203.0.113.1"), HasSubstr("as many tournaments as it can hold"));
}

TEST_F(TournamentLimits, CreatingAndCancellingCannotFillTheDisk) {
  for (int i = 0; i < 60; ++i) {
    create("SWISS");
    host->say(order("CANCEL"));
  }
  EXPECT_EQ(host->ask(creating("title: 'a'", "one more")), "error:RATE_LIMITED");
}

TEST_F(TournamentLimits, APlayerIsInTenAtATime) {
  FakePlayer& ada = with_status();
  std::map<std::string, FakePlayer*> hosts;
  for (int i = 0; i <= 10; ++i) {
    host = &with_status("name: 'h" + std::to_string(i) + "'");
    create("ARENA");
    hosts[id] = host;
    EXPECT_THAT(refusal_of(ada, about("enter")), HasSubstr(i < 10 ? "granted" : "at most 10"));
  }
  const std::string last = std::exchange(id, ada.status().entries(0).tournament_id());
  host = &with_status("token: '" + hosts.at(id)->token() + "'");
  manage("START");
  ada.say(about("leave"));
  id = last;
  EXPECT_EQ(refusal_of(ada, about("enter")), "granted");
  EXPECT_EQ(ada.status().entries_size(), 10);
}

TEST_F(TournamentLimits, AFollowerOfASmallOneHearsOfEachChangeAtOnce) {
  begin("ROUND_ROBIN", 4);
  FakePlayer& follower = with_status();
  follower.say("{followTournament: {tournamentId: ' " + wire::lower_case(id) + ".'}}");
  win(0);
  EXPECT_EQ(wire::to_json(follower.last("tournament").tournament()), wire::to_json(view()));
  follower.ask("{followTournament: {}}");
  play_round();
  EXPECT_EQ(follower.news(), "");
}

TEST_F(TournamentLimits, AFollowerOfAThousandGetsUnderTwoKilobytesASecond) {
  settings.core.max_per_address = 0;
  create("ARENA");
  for (int i = 0; i < 1'000; ++i) p.push_back(&with_status());
  for (FakePlayer* guest : p) guest->whisper(about("enter"));
  FakePlayer& follower = *p[0];
  manage("START");
  follower.say(about("leave"));
  follower.say(about("follow"));

  const std::size_t heard_before = follower.all().size();
  for (int second = 0; second < 30; ++second) {
    for (int i = 0; i < 30; ++i) p[30 * second + i]->whisper("{resign: {}}");
    wait(1s);
  }
  std::size_t bytes = 0;
  int views = 0;
  for (const v1::ServerMessage& message : std::span{follower.all()}.subspan(heard_before)) {
    bytes += wire::to_json(message).size();
    views += message.has_tournament() ? 1 : 0;
  }
  EXPECT_GT(store.matches.size(), 900);
  EXPECT_GE(views, 4);
  EXPECT_LT(bytes, 30 * 2'000);
}

}  // namespace
}  // namespace tilebout::testing
