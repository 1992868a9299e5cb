// Client messages in both forms, through the real session, lobby and room. The input is lines. A
// line's first byte picks one of two connections, the form, and whether time passes first.

#include <spdlog/spdlog.h>

#include <array>

#include "proto/text.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/fake_server.hpp"

namespace tilebout::testing {
namespace {

void converse(std::string_view input) {
  spdlog::set_level(spdlog::level::off);
  Timeline timeline{1};
  MemoryStore store;
  FakeServer server{timeline, store, {}};
  const std::array wires{server.connect(), server.connect()};
  for (const auto& end : wires) {
    end->on_message = [](const v1::ServerMessage& message) {
      const std::string& text = message.error().message();
      TILEBOUT_CHECK(!message.has_error() || (!text.empty() && text == wire::printable(text, 400)));
    };
  }
  while (!input.empty()) {
    const std::string_view line = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(line.size() + 1, input.size()));
    if (line.empty()) continue;
    const auto choice = static_cast<unsigned char>(line.front());
    wires.at(choice % 2)
        ->send_bytes(std::string{line.substr(1)},
                     (choice & 2) != 0 ? wire::Form::binary : wire::Form::json);
    timeline.run_for(std::chrono::milliseconds{(choice & 4) != 0 ? 700 : 0});
  }
}

}  // namespace
}  // namespace tilebout::testing

TILEBOUT_FUZZ(tilebout::testing::converse)
