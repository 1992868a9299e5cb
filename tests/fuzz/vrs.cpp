// One of 2048verse's replay files. What is read can be played to its end, and written again.

#include "proto/vrs.hpp"

#include "proto/text.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tilebout::wire {
namespace {

void check_vrs(std::string_view input) {
  const auto recording = read_vrs(input);
  if (!recording) {
    TILEBOUT_CHECK(printable(recording.error().cause) == recording.error().cause);
    return;
  }
  const Playback::Frame end = Playback{*recording}.last_frame();
  const Playback::Frame again = Playback{*read_vrs(to_vrs(*recording))}.last_frame();
  TILEBOUT_CHECK(end.board == again.board && end.score == again.score && end.at == again.at);
}

}  // namespace
}  // namespace tilebout::wire

TILEBOUT_FUZZ(tilebout::wire::check_vrs)
