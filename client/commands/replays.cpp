#include "client/commands/replays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "client/commands/any_replay.hpp"
#include "client/console/recording_screen.hpp"
#include "client/console/replay_screen.hpp"
#include "client/console/terminal.hpp"
#include "client/core/failure.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/replay.hpp"
#include "proto/run.hpp"

namespace tilebout::commands {
namespace {

constexpr const char* chance_unchecked =
    "The moves follow the rules. The chance cannot be checked: the file has no seed.";

std::string verdict_on(const v1::Replay& claimed, const std::string& source) {
  const auto end = wire::verify(claimed);
  if (!end) throw client::Failure{source + " does not verify: " + end.error().message};
  const v1::MatchInfo& info = claimed.match();
  const std::string round = client::tournament_round_of(info);
  return fmt::format("{}, {} against {}{}: {} to {} after {} moves.\n{}\n{}\n",
                     client::title_of(end->rules), client::name_of(info.players(0)),
                     client::name_of(info.players(1)), round.empty() ? "" : " in " + round,
                     end->scores.first, end->scores.second, claimed.moves_size(),
                     client::verdict_of(info, claimed.result(), {}), client::fairness_of({}));
}

std::string verdict_on(const v1::RunReplay& claimed, const std::string& source) {
  const Playback playback{client::verified_recording(claimed, source)};
  std::string text =
      fmt::format("{}: {}; {}.\n", client::title_of(claimed.run()),
                  client::figures_of(playback.last_frame()), client::name_of(claimed.end()));
  for (const Split& split : wire::splits_from(claimed.splits())) {
    text += fmt::format("{:>8}  {}\n", split.tile, client::run_time_text(split.at));
  }
  if (claimed.struck()) text += "The server's operator has struck it from the records.\n";
  return text + client::fairness_of({}) + "\n";
}

std::string verdict_on(const Recording& recording, const std::string& /*source*/) {
  // The timer starts with the first move, so nobody knows how long that one took.
  const auto untimed =
      std::count_if(recording.moves.begin() + (recording.moves.empty() ? 0 : 1),
                    recording.moves.end(), [](const RecordedMove& move) { return !move.took; });
  return fmt::format(
      "{}: {}.\n{}{}\n", vrs_title(recording), client::figures_of(Playback{recording}.last_frame()),
      untimed == 0 ? "" : fmt::format("The file has no time for {} of the moves.\n", untimed),
      chance_unchecked);
}

void show(v1::Replay match, const std::string& /*source*/) {
  console::ReplayScreen screen{std::move(match)};
  console::run(screen);
}

void show(const v1::RunReplay& run, const std::string& source) {
  console::RecordingScreen screen{client::verified_recording(run, source),
                                  client::title_of(run.run()), client::fairness_of({})};
  console::run(screen);
}

void show(const Recording& recording, const std::string& /*source*/) {
  console::RecordingScreen screen{recording, vrs_title(recording), chance_unchecked};
  console::run(screen);
}

}  // namespace

void replay(const ServerFlags& server, const std::string& source) {
  std::visit([&](auto&& loaded) { show(std::forward<decltype(loaded)>(loaded), source); },
             load_replay(server, source));
}

void verify(const ServerFlags& server, const std::string& source) {
  std::cout << std::visit([&](const auto& loaded) { return verdict_on(loaded, source); },
                          load_replay(server, source));
}

}  // namespace tilebout::commands
