#include "client/load/follower.hpp"

#include <utility>

#include "client/core/failure.hpp"
#include "engine/rules.hpp"

namespace tilebout::load {
namespace {

constexpr std::uint32_t entry_request = 1;

}  // namespace

Follower::Follower(FollowedTournament& tournament, Report& report, bool enters)
    : tournament_(tournament), report_(report), number_(tournament.followers++), enters_(enters) {}

void Follower::greet(v1::Hello& hello) {
  hello.set_wants_status(true);
  hello.set_rules_version(newest_rules_version);
  follows_ = false;
}

std::vector<v1::ClientMessage> Follower::hear(const v1::ServerFrame& frame, std::size_t bytes) {
  std::vector<v1::ClientMessage> requests;
  bool counts = false;
  for (const v1::ServerMessage& message : frame.messages()) {
    if (message.has_welcome()) {
      if (!message.welcome().status_follows())
        throw client::Failure{"the server has no tournaments"};
      requests.emplace_back().mutable_caught_up();
      requests.emplace_back().mutable_follow_tournament()->set_tournament_id(tournament_.id);
    }
    if (message.has_tournament()) take(message.tournament(), requests);
    if (message.status().answered() == entry_request) entered_ = true;
    counts = counts || message.has_tournament() || message.has_status();
  }
  if (counts) (enters_ ? report_.entrant_bytes : report_.spectator_bytes)[number_] += bytes;
  return requests;
}

void Follower::take(const v1::Tournament& told, std::vector<v1::ClientMessage>& requests) {
  if (!std::exchange(follows_, true) && !is_in()) {
    if (told.settings().rules().mode() != v1::MODE_RACE) {
      throw client::Failure{"load plays only races, and this tournament is of another mode"};
    }
    requests.emplace_back().mutable_enter_tournament()->set_tournament_id(tournament_.id);
    requests.back().set_request_id(entry_request);
  }
  const bool is_over = told.state() == v1::TOURNAMENT_STATE_FINISHED ||
                       told.state() == v1::TOURNAMENT_STATE_CANCELLED;
  if (is_over && !std::exchange(told_of_the_end_, true)) ++tournament_.told_of_its_end;
}

}  // namespace tilebout::load
