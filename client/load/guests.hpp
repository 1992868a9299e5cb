#pragma once

#include <memory>
#include <random>
#include <string>

#include "client/load/follower.hpp"
#include "client/load/load.hpp"
#include "client/load/report.hpp"
#include "client/load/trace.hpp"
#include "client/load/visitor.hpp"
#include "proto/codec.hpp"

// The visitors of a Tilebout server. Each is a guest and a bot, so none meets a person or is rated.
namespace tilebout::load {

// What the guests of one run share. It outlives them.
struct Scene {
  wire::Form form;
  Report& report;
  double churn = 0;  // The chance that a player leaves after a match, and a new one comes.
  Trace* trace = nullptr;
  FollowedTournament tournament;
  Game game = Game::race;

  std::string featured_match;  // The one that spectators watch.
  std::mt19937 random{std::random_device{}()};
  v1::ServerFrame frame;
};

// Plays the scene's game by its standard rules, again and again, and checks every delta. One
// player's are featured.
[[nodiscard]] std::unique_ptr<Visitor> make_player(Scene& scene, bool featured);

// Watches the featured match, and checks every delta.
[[nodiscard]] std::unique_ptr<Visitor> make_spectator(Scene& scene);

// Enters and follows the scene's tournament, and plays its races as they come.
[[nodiscard]] std::unique_ptr<Visitor> make_entrant(Scene& scene);

// Only follows it.
[[nodiscard]] std::unique_ptr<Visitor> make_follower(Scene& scene);

// Says hello, and stays.
[[nodiscard]] std::unique_ptr<Visitor> make_idler(Scene& scene);

}  // namespace tilebout::load
