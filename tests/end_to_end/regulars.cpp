#include "tests/end_to_end/regulars.hpp"

#include <gtest/gtest.h>
#include <poll.h>

#include <map>
#include <set>

#include "client/core/audit.hpp"
#include "client/core/http.hpp"
#include "client/core/tournament_routes.hpp"
#include "engine/slide.hpp"
#include "proto/convert.hpp"

namespace tilebout::testing {

constexpr std::uint32_t events_in_an_entrants_match = 10;

Regulars::Regular::Regular(const client::ClientOptions& options, Mode plays)
    : name(options.name),
      mode(plays),
      client(options),
      me([this](const v1::ClientMessage& message) { client.send(message); }) {}

Regulars::Regulars(client::Address server, int count, std::chrono::milliseconds pause)
    : server_(std::move(server)), pause_(pause) {
  for (int i = 0; i < count; ++i) {
    const std::string name = "player" + std::to_string(i);
    regulars_.emplace_back(client::ClientOptions{server_, name, tokens_ / name},
                           all_modes.at(i / 2 % all_modes.size()));
  }
}

void Regulars::send_to_tournament(const std::string& id, int count) {
  for (; count > 0; --count) {
    const std::string name = "player" + std::to_string(regulars_.size());
    Regular& entrant = regulars_.emplace_back(
        client::ClientOptions{
            .server = server_, .name = name, .token_file = tokens_ / name, .wants_status = true},
        Mode::race);
    entrant.tournament = id;
    entrant.me.ask(client::request::enter_tournament(id));
  }
  play_until("the entries", [&] {
    return std::ranges::all_of(regulars_, [&](const Regular& one) {
      return one.tournament != id || !one.me.status().entries().empty();
    });
  });
}

void Regulars::play_until(const std::string& what, const std::function<bool()>& condition) {
  std::vector<pollfd> descriptors;
  for (const Regular& regular : regulars_) {
    descriptors.push_back({regular.client.notice_descriptor(), POLLIN, 0});
  }
  const auto play_a_little = [&] {
    ::poll(descriptors.data(), descriptors.size(), 0);
    auto descriptor = descriptors.begin();
    for (Regular& regular : regulars_) {
      if (descriptor++->revents != 0) {
        while (const auto notice = regular.client.next({})) hear(regular, *notice);
      }
      act(regular);
    }
    return condition();
  };
  wait_until(what, play_a_little, 3 * patience);
}

// The queue may leave a strong player waiting for a while, and that is no fault.
void Regulars::play_until_all_have_moved() {
  // More than one, since the answer to one from before a hold can come during it.
  for (Regular& regular : regulars_) regular.moves = 0;
  play_until("every player move", [&] {
    return std::ranges::all_of(regulars_, [&](const Regular& regular) {
      const bool queued =
          !regular.me.reconnecting() && regular.me.request() && !regular.finished.empty();
      const bool between_pairings =
          !regular.tournament.empty() && !regular.me.reconnecting() && !regular.me.in_match();
      return regular.moves >= 3 || queued || between_pairings;
    });
  });
}

void Regulars::play_until_each_entrant_has_two_results() {
  const auto counts = [](const client::Mirror& match) {
    return match.result().value().reason() != v1::END_REASON_ABORTED;
  };
  play_until("every entrant play twice", [&] {
    return std::ranges::all_of(regulars_, [&](const Regular& one) {
      return one.tournament.empty() || std::ranges::count_if(one.finished, counts) >= 2;
    });
  });
}

void Regulars::go_home() {
  going_home_ = true;
  play_until("every match end", [&] {
    const auto busy = [](const Regular& one) {
      const auto& entries = one.me.status().entries();
      return one.me.in_match() || one.me.request() ||
             (!entries.empty() && entries[0].state() == v1::TOURNAMENT_STATE_RUNNING);
    };
    return std::ranges::none_of(regulars_, busy) &&
           client::fetch_live_matches(server_).matches().empty();
  });
}

Regulars::Clock::duration Regulars::take_longest_standstill() {
  return std::exchange(longest_standstill_, {});
}

void Regulars::hear(Regular& regular, const client::Notice& notice) {
  const auto now = Clock::now();
  const auto* message = std::get_if<v1::ServerMessage>(&notice);
  const bool was_playing = regular.me.in_match();
  if (message != nullptr && message->has_delta()) {
    const client::Mirror& match = regular.me.match().value();
    ASSERT_EQ(message->delta().seq(), match.position().value().seq + 1) << "a gap";
    if (wire::seat_from(message->delta().seat()) == match.seat()) ++regular.moves;
    longest_standstill_ = std::max(longest_standstill_, now - regular.last_event.value_or(now));
    regular.last_event = now;
  }
  regular.me.handle(notice, now);
  if (!was_playing || regular.me.in_match()) return;
  regular.finished.push_back(regular.me.match().value());
  regular.last_event.reset();
}

void Regulars::act(Regular& regular) {
  client::Participant& me = regular.me;
  const auto now = Clock::now();
  if (now < regular.next_move) return;
  regular.next_move = now + pause_;
  if (going_home_) {
    if (me.request()) me.cancel();
    me.resign();
  } else if (!me.in_match()) {
    v1::Rules rules;
    rules.set_mode(wire::to_wire(regular.mode));
    if (!me.request() && regular.tournament.empty()) me.ask(client::request::seek(rules));
  } else if (me.match()->in_play() && me.unanswered_moves() == 0) {
    const Position& position = me.match()->position().value();
    const Seat seat = me.match()->seat().value();
    if (!regular.tournament.empty() && position.seq >= events_in_an_entrants_match)
      return me.resign();
    const auto moves = legal_moves(position.board_of(seat));
    if (position.can_move(seat))
      me.move(moves.at(++choices_ * 2'654'435'761U / 256 % moves.size()));
  }
}

Regulars::Tally Regulars::audit() const {
  Tally tally;
  std::map<std::string, v1::Replay> replays;
  for (const Regular& regular : regulars_) {
    for (const client::Mirror& seen : regular.finished) {
      const std::string& id = seen.info().id();
      if (!replays.contains(id)) replays[id] = client::fetch_replay(server_, id);
      const v1::Replay& replay = replays[id];
      EXPECT_EQ(seen.result()->SerializeAsString(), replay.result().SerializeAsString()) << id;
      const auto difference = client::audit(seen, replay.moves());
      EXPECT_FALSE(difference) << id << ": " << difference->message;
      tally.events_seen += seen.seen().events.size();
    }
    check_ratings(regular);
  }
  for (const auto& [id, replay] : replays) {
    const v1::EndReason reason = replay.result().reason();
    EXPECT_NE(reason, v1::END_REASON_IDLE) << id;
    EXPECT_TRUE(reason != v1::END_REASON_ABORTED || replay.moves().empty()) << id;
    for (int i = 1; i < replay.moves_size(); ++i) {
      const MatchTime charge{replay.moves(i).at_ms() - replay.moves(i - 1).at_ms()};
      tally.longest_charge = std::max(tally.longest_charge, charge);
    }
  }
  tally.matches = replays.size();
  return tally;
}

int Regulars::audit_tournament(const std::string& id) const {
  const v1::Tournament tournament = client::fetch_tournament(server_, id);
  EXPECT_EQ(tournament.state(), v1::TOURNAMENT_STATE_FINISHED);
  std::multiset<std::string> match_ids;
  std::set<std::pair<std::uint32_t, std::string>> in_round;
  std::map<std::string, double> points;
  int played = 0;
  std::string page;
  do {
    const v1::Pairings some = client::fetch_pairings(server_, id, {}, page);
    page = some.next_page();
    for (const v1::Pairing& pairing : some.pairings()) {
      EXPECT_NE(pairing.state(), v1::PAIRING_STATE_FORFEIT) << pairing.number();
      match_ids.insert(pairing.match_ids().begin(), pairing.match_ids().end());
      for (int side = 0; side < pairing.players_size(); ++side) {
        EXPECT_TRUE(in_round.emplace(pairing.round(), pairing.players(side).name()).second);
        points[pairing.players(side).name()] += pairing.points(side);
      }
      if (pairing.state() != v1::PAIRING_STATE_PLAYED) continue;
      ++played;
      const v1::Result result =
          client::fetch_replay(server_, *pairing.match_ids().rbegin()).result();
      const auto& withdrew = result.no_start().withdrew();
      EXPECT_EQ(pairing.has_winner(), result.has_winner() || !withdrew.empty());
      EXPECT_EQ(pairing.winner(), withdrew.empty() ? result.winner() : 1 - withdrew[0]);
    }
  } while (!page.empty());
  for (const v1::Standing& row : tournament.standings()) {
    EXPECT_EQ(row.points(), points[row.player().name()]);
  }
  for (const Regular& regular : regulars_) {
    if (regular.tournament != id) continue;
    for (const client::Mirror& seen : regular.finished)
      EXPECT_EQ(match_ids.count(seen.info().id()), 1);
  }
  return played;
}

// From the newest match back, each must have ended where the next began.
void Regulars::check_ratings(const Regular& regular) const {
  v1::Profile profile = client::fetch_profile(server_, regular.name);
  const v1::Rating rating = profile.ratings().empty() ? v1::Rating{} : profile.ratings(0);
  double value = profile.ratings().empty() ? 1500 : rating.value();
  std::uint32_t rated = 0;
  for (;; profile = client::fetch_profile(server_, regular.name, profile.next_page())) {
    for (const v1::MatchSummary& summary : profile.matches()) {
      const bool counts =
          summary.match().rated() && summary.result().reason() != v1::END_REASON_ABORTED;
      ASSERT_EQ(summary.result().rating_changes_size(), counts ? 2 : 0);
      if (!counts) continue;
      const int seat = summary.match().players(0).name() == regular.name ? 0 : 1;
      EXPECT_EQ(summary.result().rating_changes(seat).after(), value) << regular.name;
      value = summary.result().rating_changes(seat).before();
      ++rated;
    }
    if (profile.next_page().empty()) break;
  }
  EXPECT_EQ(value, 1500) << regular.name;
  EXPECT_EQ(rated, rating.matches()) << regular.name;
  EXPECT_GT(rated, 0) << regular.name;
}

}  // namespace tilebout::testing
