#pragma once

#include "server/net/api.hpp"
#include "tests/server/cluster_fixture.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::testing {

// One tournament, whose entrants are p0, p1 and so on. Its matches are races of 5 s, so one in
// which nobody moves is drawn.
template <class Base>
class WithTournament : public Base {
 protected:
  using Entry = v1::Entry;

  static std::string creating(const std::string& settings, const std::string& key = "0") {
    return "{createTournament: {key: 'sixteen characters " + key + "', settings: {" + settings +
           "}}}";
  }

  void create(const std::string& format, const std::string& more = "") {
    if (host == nullptr) host = &this->with_status("name: 'host', asHost: true");
    const std::string rules = more.find("rules:") == std::string::npos
                                  ? "rules: {mode: 'MODE_RACE', timeLimitMs: 5000}, "
                                  : "";
    host->say(creating("title: 'Cup', format: 'TOURNAMENT_FORMAT_" + format + "', " + rules + more,
                       std::to_string(++created_)));
    id = host->last("tournament_created").tournament_created().tournament_id();
  }

  std::string about(const std::string& request) const {
    return "{" + request + "Tournament: {tournamentId: '" + id + "'}}";
  }

  std::string order(const std::string& action, const std::string& more = "") const {
    return "{manageTournament: {tournamentId: '" + id + "', action: 'ACTION_" + action + "', " +
           more + "}}";
  }

  void manage(const std::string& action, const std::string& more = "") {
    EXPECT_THAT(host->ask(order(action, more)), Not(HasSubstr("error"))) << host->error().message();
    settle();
  }

  void enter(int count) {
    for (; count > 0; --count) {
      p.push_back(&this->with_status("name: 'p" + std::to_string(p.size()) + "', rulesVersion: 2"));
      p.back()->say(about("enter"));
    }
  }

  void begin(const std::string& format, int entrants, const std::string& more = "") {
    create(format, more);
    enter(entrants);
    manage("START");
  }

  void come_back(int entrant) {
    p.at(entrant) = &this->with_status("token: '" + p.at(entrant)->token() + "', rulesVersion: 2");
    settle();
  }

  void all_come_back() {
    for (int entrant = 0; entrant < std::ssize(p); ++entrant) come_back(entrant);
  }

  // For what the server spreads over a few moments.
  void settle() { this->wait(300ms); }

  [[nodiscard]] Entry entry(int entrant) const {
    const v1::Status status = p.at(entrant)->status();
    for (const Entry& one : status.entries()) {
      if (one.tournament_id() == id) return one;
    }
    return {};
  }

  [[nodiscard]] bool is_playing(int entrant) const {
    return entry(entrant).next() == Entry::NEXT_RESULT;
  }
  [[nodiscard]] int opponent_of(int entrant) const {
    return std::stoi(entry(entrant).opponent().name().substr(1));
  }

  void start_match_of(int entrant) {
    Base::readied({*p.at(entrant), *p.at(opponent_of(entrant))});
    this->wait(this->settings.core.countdown);
  }

  void win(int winner, int moves = 0) {
    FakePlayer& loser = *p.at(opponent_of(winner));
    start_match_of(winner);
    for (; moves > 0; --moves) {
      p.at(winner)->move();
      this->wait(60ms);
    }
    loser.say("{resign: {}}");
    settle();
  }

  void draw(int entrant) {
    start_match_of(entrant);
    this->wait(5s);
    settle();
  }

  // The lower number wins each match that is on now.
  void play_round() {
    std::vector<int> winners;
    for (int entrant = 0; entrant < std::ssize(p); ++entrant) {
      if (is_playing(entrant) && entrant < opponent_of(entrant)) winners.push_back(entrant);
    }
    for (const int winner : winners) win(winner);
  }

  void play_out() {
    for (int i = 0; i < 100 && view().state() == v1::TOURNAMENT_STATE_RUNNING; ++i) {
      play_round();
      this->wait(1s);
    }
    EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
  }

  server::net::HttpReply get(const std::string& target) {
    const auto route =
        server::net::parse_route(server::net::Target::parse("/api/v1/" + target).value());
    return route ? server::net::answer(*route, {this->store, games_, {}}) : route.error();
  }

  v1::Tournament view() { return parsed<v1::Tournament>(get("tournaments/" + id).body); }

  std::vector<v1::Pairing> pairings(const std::string& query = "") {
    const auto page =
        parsed<v1::Pairings>(get("tournaments/" + id + "/pairings?limit=200&" + query).body);
    return {page.pairings().begin(), page.pairings().end()};
  }

  v1::Standing standing(int entrant) {
    const v1::Tournament now = view();
    for (const v1::Standing& row : now.standings()) {
      if (row.player().name() == "p" + std::to_string(entrant)) return row;
    }
    return {};
  }

  // As in "1 p0 2.5, 2 p1 1".
  std::string table() {
    std::ostringstream text;
    const v1::Tournament now = view();
    for (const v1::Standing& row : now.standings()) {
      text << (text.tellp() > 0 ? ", " : "") << row.rank() << ' ' << row.player().name() << ' '
           << row.points();
    }
    return text.str();
  }

  // The words of the error that answers it.
  static std::string refusal_of(FakePlayer& player, const std::string& request) {
    const std::string news = player.ask(request);
    return news.find("error") == std::string::npos ? "granted" : player.error().message();
  }

  FakePlayer* host = nullptr;
  std::vector<FakePlayer*> p;
  std::string id;

 private:
  server::FinishedGames games_;
  int created_ = 0;
};

using TournamentTest = WithTournament<CoreTest>;

}  // namespace tilebout::testing
