// A replay file, as `tilebout verify` reads it. The binary form of the same message is tried too:
// libFuzzer cannot see into protobuf's JSON parser, and gets to the checks much sooner that way.

#include "proto/replay.hpp"

#include "proto/text.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tilebout::wire {
namespace {

void check_replay(std::string_view input) {
  v1::Replay replay;
  if (const auto parsed = parse_replay(plain_text(input))) {
    replay = *parsed;
  } else if (!replay.ParseFromArray(input.data(), static_cast<int>(input.size()))) {
    return;
  }
  const auto end = verify(replay, [](const Position& position, const Event* event) {
    TILEBOUT_CHECK(position.seq == (event == nullptr ? 0 : event->seq));
  });
  TILEBOUT_CHECK(end ? end->outcome.has_value() : !end.error().message.empty());
}

}  // namespace
}  // namespace tilebout::wire

TILEBOUT_FUZZ(tilebout::wire::check_replay)
