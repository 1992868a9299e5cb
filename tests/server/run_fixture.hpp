#pragma once

#include "proto/run.hpp"
#include "server/net/api.hpp"
#include "tests/server/core_fixture.hpp"
#include "tilebout/v1/http.pb.h"

// What a FakePlayer says to play runs, and what the routes then answer.
namespace tilebout::testing::solo {

inline std::string open(const std::string& slot = "board: '2x4'") {
  return "{openRun: {slot: {" + slot + "}}}";
}

inline v1::RunState state_of(const FakePlayer& player) {
  return player.last("run_state").run_state();
}

inline std::string id_of(const FakePlayer& player) { return state_of(player).run().run().id(); }

inline v1::RunEnded end_of(const FakePlayer& player) {
  return player.last("run_ended").run_ended();
}

inline std::string start(const FakePlayer& player) {
  v1::ClientMessage message;
  message.mutable_start_run()->set_commitment(state_of(player).next_commitment());
  message.mutable_start_run()->set_entropy("luck");
  return wire::to_json(message);
}

// Returns the new run's id.
inline std::string begin(FakePlayer& player, const std::string& slot = "board: '2x4'") {
  player.say(open(slot));
  player.say(start(player));
  player.news();
  return id_of(player);
}

// As the newest state or delta has it.
inline Board board_of(const FakePlayer& player) {
  const auto shown = std::find_if(player.all().rbegin(), player.all().rend(), [](const auto& one) {
    return one.has_run_state() || one.has_run_delta();
  });
  const v1::Board& cells =
      shown->has_run_state() ? shown->run_state().cells() : shown->run_delta().cells();
  return wire::board_from(cells, *run_board_named(state_of(player).board())).value();
}

inline std::string move(Direction direction, std::uint32_t id = 1) {
  return "{runMove: {id: " + std::to_string(id) +
         ", direction: " + std::to_string(wire::to_wire(direction)) + "}}";
}

inline std::string some_move(const FakePlayer& player) {
  return move(legal_moves(board_of(player)).at(0));
}

// At the standard pace, or until the board locks.
inline void play(CoreTest& test, FakePlayer& player, int moves = 100'000) {
  for (; moves > 0 && !is_locked(board_of(player)); --moves) {
    player.say(some_move(player));
    test.wait(run_move_interval);
  }
  player.news();
}

inline server::net::HttpReply reply_to(CoreTest& test, const std::string& target) {
  const auto route =
      server::net::parse_route(server::net::Target::parse("/api/v1/" + target).value());
  if (!route) return route.error();
  server::FinishedGames games;
  server::net::HttpReply reply =
      server::net::answer(*route, {test.store, games, FakeServer::wall_time_on(test.timeline)});
  if (reply.tail) reply.tail->append_to(reply.body, reply.tail->length());
  return reply;
}

template <class Message>
Message get(CoreTest& test, const std::string& target) {
  const server::net::HttpReply reply = reply_to(test, target);
  EXPECT_EQ(reply.status, 200) << target << ": " << reply.body;
  return parsed<Message>(reply.body);
}

// The end of a run whose replay verifies.
inline RunPosition verified(CoreTest& test, const std::string& id) {
  const auto end = verify(*wire::run_replay_from(get<v1::RunReplay>(test, "runs/" + id)));
  if (!end) throw std::logic_error{end.error().message};
  return *end;
}

}  // namespace tilebout::testing::solo
