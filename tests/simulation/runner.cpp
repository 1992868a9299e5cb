#include "tests/simulation/runner.hpp"

#include "engine/slide.hpp"

namespace tilebout::testing {

using namespace std::chrono_literals;

Runner::Runner(Stage& stage, std::string name)
    : stage_(stage), dice_(stage.timeline), name_(std::move(name)) {
  hello_.mutable_hello()->set_wants_status(true);
  open_a_slot();
}

void Runner::act() {
  if (!wire_) return connect();
  runs_.update(dice_.now());
  if (dice_.one_in(80)) return vanish();
  if (dice_.one_in(80)) return connect();
  if (dice_.one_in(150) && !hello_.hello().has_guest_token()) {
    v1::Hello& hello = *hello_.mutable_hello();
    hello.set_guest_token(hello.token());
    hello.clear_token();
    hello.set_name(name_);
    hello.set_registration_key(std::string(32, 'r'));
    return connect();
  }
  if (dice_.one_in(runs_.refusal() ? 5 : 60)) return open_a_slot();
  if (dice_.one_in(runs_.has_open_run() ? 60 : 2)) return runs_.restart();
  if (dice_.one_in(150)) return runs_.give_up();
  for (auto i = 1 + dice_.below(4); i > 0; --i) move();
}

void Runner::vanish() {
  if (const auto wire = std::exchange(wire_, nullptr)) wire->hang_up();
  runs_.handle(client::Reconnecting{}, dice_.now());
}

void Runner::require_to_play(const std::function<void(Duration)>& pass) {
  v1::RunSlot slot;
  slot.set_board("4x4");
  vanish();
  runs_.open(slot);
  const int before = deltas_heard_;
  for (int second = 0; second < 20 && deltas_heard_ == before; ++second) {
    if (!wire_) connect();
    runs_.update(dice_.now());
    runs_.has_open_run() ? move() : runs_.restart();
    pass(1s);
  }
  require(deltas_heard_ > before, "a runner could not play on:", name_);
  vanish();
}

// The last connection lingers, as a phone's does when its owner goes to a laptop.
void Runner::connect() {
  Machine& machine = stage_.any_machine();
  if (!machine.server || machine.frozen) return;
  if (const auto old = std::exchange(wire_, machine.server->connect())) {
    old->on_message = nullptr;
    old->on_closed = nullptr;
    dice_.at(dice_.now() + dice_.up_to(2s), [old] { old->hang_up(); });
  }
  runs_.handle(client::Reconnecting{}, dice_.now());
  wire_->on_closed = [this] { vanish(); };
  wire_->on_message = [this](const v1::ServerMessage& message) { hear(message); };
  send(hello_);
}

void Runner::open_a_slot() {
  v1::RunSlot slot;
  slot.set_board(std::string{run_boards.at(dice_.below(run_boards.size())).name});
  if (dice_.one_in(3) && !stage_.run_witness.ended().empty()) {
    const std::vector<std::string>& ended = stage_.run_witness.ended();
    slot.set_ghost_id(ended[dice_.below(ended.size())]);
  }
  for (const server::StoredTournament& one : stage_.store.tournament_rows) {
    if (one.settings().format() != v1::TOURNAMENT_FORMAT_TIME_ATTACK || one.is_over()) continue;
    v1::ClientMessage entering;
    entering.mutable_enter_tournament()->set_tournament_id(one.id);
    send(entering);
    slot.set_tournament_id(one.id);
  }
  runs_.open(slot);
}

void Runner::move() {
  if (!runs_.in_play() || runs_.unanswered_moves() >= 10) return;
  const std::vector<Direction> legal = legal_moves(runs_.run()->position().board);
  if (!legal.empty()) runs_.move(legal[dice_.below(legal.size())]);
}

// The client's own entropy would keep a seed from repeating.
void Runner::send(v1::ClientMessage message) {
  if (message.has_start_run()) {
    message.mutable_start_run()->set_entropy(std::to_string(dice_.below(1'000)));
  }
  if (wire_) wire_->send_bytes(message.SerializeAsString(), wire::Form::binary);
}

void Runner::hear(const v1::ServerMessage& message) {
  if (message.has_error() && !message.error().about_run() && !message.error().closing() &&
      hello_.hello().token().empty()) {
    return vanish();
  }
  if (message.has_welcome()) hello_.mutable_hello()->set_token(message.welcome().token());
  if (message.has_run_state()) shown_run_ = message.run_state().run().run().id();
  deltas_heard_ += message.has_run_delta() ? 1 : 0;
  stage_.run_witness.hear(shown_run_, message);
  runs_.handle(message, dice_.now());
}

}  // namespace tilebout::testing
