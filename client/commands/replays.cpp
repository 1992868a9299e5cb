#include "client/commands/replays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "client/arena/replay_folder.hpp"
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
#include "proto/text.hpp"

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

std::string ending_of(const v1::RunReplay& run) {
  const std::string cause = wire::printable(run.forfeit_cause());
  return client::name_of(run.end()) + (cause.empty() ? "" : " because " + cause);
}

std::string verdict_on(const v1::RunReplay& claimed, const std::string& source) {
  const Playback playback{client::verified_recording(claimed, source)};
  std::string text = fmt::format("{}: {}; {}.\n", client::title_of(claimed.run()),
                                 client::figures_of(playback.last_frame()), ending_of(claimed));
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

std::string verdict_on_source(const ServerFlags& server, const std::string& source) {
  return std::visit([&](const auto& loaded) { return verdict_on(loaded, source); },
                    load_replay(server, source));
}

std::set<std::string> replays_in(const std::filesystem::path& folder) {
  std::set<std::string> files;
  std::error_code error;
  for (const auto& entry :
       std::filesystem::directory_iterator{folder.empty() ? "." : folder, error}) {
    const std::string kind = wire::lower_case(entry.path().extension().string());
    if (kind == ".json" || kind == ".vrs") files.insert(folder / entry.path().filename());
  }
  if (error)
    throw client::Failure{fmt::format("cannot read {}: {}", folder.string(), error.message())};
  if (files.empty()) throw client::Failure{folder.string() + " has no .json or .vrs file"};
  return files;
}

// Each once, since `replays/*` names both the files and their index.
std::vector<std::string> with_folders_opened(const std::vector<std::string>& sources) {
  std::vector<std::string> all;
  std::set<std::string> seen;
  for (const std::string& source : sources) {
    const std::filesystem::path path = source;
    std::error_code ignored;
    std::set<std::string> files{source};
    if (is_directory(path, ignored)) files = replays_in(path);
    if (path.filename() == arena::ReplayFolder::index_name) files = replays_in(path.parent_path());
    for (const std::string& file : files) {
      if (seen.insert(file).second) all.push_back(file);
    }
  }
  return all;
}

void show(v1::Replay match, const std::string& /*source*/) {
  const console::ReplayOptions options{.notes = console::notes_in(match.arena())};
  console::ReplayScreen screen{std::move(match), options};
  console::run(screen);
}

void show(const v1::RunReplay& run, const std::string& source) {
  console::RecordingScreen screen{
      client::verified_recording(run, source),
      client::title_of(run.run()),
      (run.has_forfeit_cause() ? "It " + ending_of(run) + ". " : "") + client::fairness_of({}),
      {.notes = console::notes_in(run.arena())}};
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

void verify(const ServerFlags& server, const std::vector<std::string>& sources) {
  const std::vector<std::string> all = with_folders_opened(sources);
  if (all.size() == 1) {
    std::cout << verdict_on_source(server, all.front());
    return;
  }
  std::size_t failed = 0;
  for (const std::string& source : all) {
    try {
      std::string verdict = verdict_on_source(server, source);
      std::ranges::replace(verdict, '\n', ' ');
      std::cout << wire::printable(source) << ": " << wire::trimmed(verdict) << '\n';
    } catch (const client::Failure& failure) {
      ++failed;
      std::cout << "FAILED: " << wire::printable(failure.what(), 1'000) << '\n';
    }
  }
  if (failed > 0) throw client::Failure{fmt::format("{} of {} failed", failed, all.size())};
  std::cout << fmt::format("All {} are in order.\n", all.size());
}

}  // namespace tilebout::commands
