// `tilebout load` for the baseline relay, with the same loop and timing:
//   relay_load ADDRESS PLAYERS RATE SECONDS

#include <iostream>

#include "client/load/crowd.hpp"

namespace tilebout::load {
namespace {

// Its move is its own number, in as many bytes as a real one, and it knows the answer by that.
class Caller final : public Visitor {
 public:
  explicit Caller(int number) : call_(std::to_string(1'000'000 + number)) {}

  void greet(const Say& say) override { say(call_); }

  bool hear(std::string_view message, const Say& /*say*/) override {
    return message.starts_with(call_) && std::exchange(state_, State::to_move) == State::moved;
  }

  void move(const Say& say) override {
    state_ = State::moved;
    say(call_);
  }

  [[nodiscard]] State state() const override { return state_; }

 private:
  std::string call_;
  State state_ = State::arriving;
};

void load_relay(const std::vector<std::string>& words) {
  Report report;
  Crowd crowd{
      {client::Address::parse(words.at(1)), wire::Form::binary}, std::stod(words.at(3)), report};
  for (int i = 0; i < std::stoi(words.at(2)); ++i) crowd.add(std::make_unique<Caller>(i), true);
  crowd.run(std::chrono::seconds{std::stoi(words.at(4))}, std::cerr);
  std::cout << to_json(report) << std::endl;
}

}  // namespace
}  // namespace tilebout::load

int main(int argc, char** argv) {
  try {
    tilebout::load::load_relay({argv, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "relay_load: " << error.what() << '\n';
    return 1;
  }
}
