#include "proto/match_or_run.hpp"

#include "proto/codec.hpp"

namespace tilebout::wire {

// Each kind ignores the keys that it does not know, so a file that is no run may be a match.
Result<MatchOrRun, Malformed> parse_match_or_run(const std::string& text) {
  v1::RunReplay run;
  const std::optional<Malformed> bad_run = from_json(text, UnknownKeys::ignore, run);
  if (!bad_run && run.has_run()) return MatchOrRun{std::move(run)};
  auto match = parse_replay(text);
  if (!match) return match.error();
  if (bad_run && !match->has_match()) return *bad_run;
  return MatchOrRun{std::move(*match)};
}

}  // namespace tilebout::wire
