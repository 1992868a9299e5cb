#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/core/base/address_limits.hpp"
#include "server/core/base/settings.hpp"
#include "server/core/runtime/actor_messages.hpp"
#include "server/core/runtime/house_question.hpp"
#include "server/core/runtime/store_queue.hpp"
#include "server/core/storage/finished_games.hpp"

namespace tilebout::server {

// What the core needs from the machine. Any thread may call.
class Runtime {
 public:
  virtual ~Runtime() = default;

  [[nodiscard]] virtual WallTime wall_time() = 0;

  // Fit for secrets.
  [[nodiscard]] virtual std::string random_bytes(std::size_t count) = 0;

  // Each gives an actor a place to run, and wakes it once.
  [[nodiscard]] virtual std::shared_ptr<RoomMailbox> host(
      std::unique_ptr<Actor<RoomMessage>> room) = 0;
  [[nodiscard]] virtual std::shared_ptr<LobbyMailbox> host(
      std::unique_ptr<Actor<LobbyMessage>> lobby) = 0;
  [[nodiscard]] virtual std::shared_ptr<Mailbox<Task>> host(std::unique_ptr<Actor<Task>> actor) = 0;

  // Chooses a move for the house, away from the threads that serve players.
  virtual void think(HouseQuestion question) = 0;

  // Runs a computation that is too long for a strand, on a thread that yields to the players.
  virtual void compute(Task work) = 0;
};

// The parts that sessions, rooms and the lobby share. They outlive all three.
struct Context {
  const Settings& settings;
  Runtime& runtime;
  StoreQueue& storage;
  AddressLimits& limits;
  Metrics& metrics;
  FinishedGames& finished_games;
};

}  // namespace tilebout::server
