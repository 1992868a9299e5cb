#include "tests/simulation/bystanders.hpp"

#include <array>

namespace tilebout::testing {
namespace {

using namespace std::chrono_literals;

// Nobody else asks for these rules.
constexpr const char* seek_apart = R"({"seek": {"rules": {"boardSize": 7, "idleLimitMs": 1000}}})";

// Each is stood up once at most, which takes the ready timeout and a few slow commits.
constexpr Duration time_to_meet = 15s;

void say(FakeServer::Wire& wire, const std::string& json) {
  wire.send_bytes(json, wire::Form::json);
}

std::shared_ptr<FakeServer::Wire> connect_guest(Stage& stage, const std::string& address) {
  Machine& machine = stage.any_machine();
  if (!machine.server || machine.frozen) return nullptr;
  auto wire = machine.server->connect(address);
  say(*wire, R"({"hello": {}})");
  return wire;
}

struct Bystander {
  Bystander(Stage& stage, const std::string& address) : wire(connect_guest(stage, address)) {
    wire->on_message = [this](const v1::ServerMessage& message) {
      if (message.has_match_found()) say(*wire, R"({"ready": {}})");
      if (message.has_match_ended() && !started) say(*wire, seek_apart);
      if (message.has_snapshot()) started = true;
      if (message.hold().reason() == v1::HOLD_REASON_STORAGE && !started) held = true;
    };
  }
  Bystander(const Bystander&) = delete;
  Bystander& operator=(const Bystander&) = delete;
  ~Bystander() { wire->hang_up(); }

  std::shared_ptr<FakeServer::Wire> wire;
  bool started = false;
  bool held = false;
};

void end_a_match_whose_result_is_refused(Stage& stage) {
  const auto wire = connect_guest(stage, "203.0.113.9");
  wire->on_message = [&](const v1::ServerMessage& message) {
    if (!message.has_match_found()) return;
    stage.store.refused_results.insert(
        stage.store.match(message.match_found().match().id())->number);
    say(*wire, R"({"resign": {}})");
  };
  say(*wire, R"({"seek": {"houseBotLevel": 1}})");
  stage.timeline.run_for(2s);
  wire->hang_up();
}

}  // namespace

void CrashLoop::start(const std::string& request) {
  if (wire_ || !(wire_ = connect_guest(stage_, address_()))) return;
  wire_->on_closed = [this] { stop(); };
  wire_->on_message = [this](const v1::ServerMessage& message) {
    if (message.has_match_found() || message.has_error() || !message.waiting().code().empty()) {
      stop();
    }
  };
  say(*wire_, request);
}

void CrashLoop::stop() {
  if (const auto wire = std::exchange(wire_, nullptr)) wire->hang_up();
}

void require_bystanders_to_meet(Stage& stage, CrashLoop& script) {
  end_a_match_whose_result_is_refused(stage);
  const auto pass = [&](Duration time) {
    for (Duration passed{}; passed < time; passed += 50ms) {
      script.start(seek_apart);
      stage.timeline.run_for(50ms);
    }
  };
  std::array<Bystander, 2> both{Bystander{stage, "203.0.113.1"}, Bystander{stage, "203.0.113.2"}};
  for (const Bystander& one : both) {
    pass(1s);
    say(*one.wire, seek_apart);
  }
  for (Duration waited{}; waited < time_to_meet && !both[0].started; waited += 1s) pass(1s);
  script.stop();
  if (!both[0].started) throw Violation{"two bystanders never met"};
  if (both[0].held || both[1].held) throw Violation{"two bystanders were held for storage"};
}

}  // namespace tilebout::testing
