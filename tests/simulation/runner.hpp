#pragma once

#include <memory>

#include "client/core/run_client.hpp"
#include "tests/simulation/stage.hpp"

namespace tilebout::testing {

// Someone who plays solo runs through the real client logic: on every board, against ghosts and in
// time attacks. They begin as a guest and may take a name, and they vanish and change devices.
class Runner {
 public:
  Runner(Stage& stage, std::string name);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { vanish(); }

  void act();
  void vanish();

  // Once all is calm. Throws Violation unless they can go on with a run and have a move answered.
  void require_to_play(const std::function<void(Duration)>& pass);

 private:
  void connect();
  void open_a_slot();
  void move();
  void send(v1::ClientMessage message);
  void hear(const v1::ServerMessage& message);

  Stage& stage_;
  Timeline& dice_;
  std::string name_;
  v1::ClientMessage hello_;
  std::shared_ptr<FakeServer::Wire> wire_;
  client::RunClient runs_{[this](const v1::ClientMessage& message) { send(message); }};
  std::string shown_run_;
  int deltas_heard_ = 0;
};

}  // namespace tilebout::testing
