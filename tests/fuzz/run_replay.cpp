// A run's replay file, in JSON or, for the reason given in replay.cpp, in binary. One that verifies
// gives a file of 2048verse's with the same end.

#include "proto/run.hpp"
#include "proto/text.hpp"
#include "proto/vrs.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tilebout::wire {
namespace {

void check_run_replay(std::string_view input) {
  v1::RunReplay replay;
  if (from_json(plain_text(input), UnknownKeys::ignore, replay) &&
      !replay.ParseFromArray(input.data(), static_cast<int>(input.size()))) {
    return;
  }
  const auto claim = run_replay_from(replay);
  if (!claim) return;
  const Playback::Frame written = Playback{*read_vrs(to_vrs(*claim))}.last_frame();
  const auto end = verify(*claim);
  TILEBOUT_CHECK(end ? end->board == written.board && end->score == written.score
                     : !end.error().message.empty());
}

}  // namespace
}  // namespace tilebout::wire

TILEBOUT_FUZZ(tilebout::wire::check_run_replay)
