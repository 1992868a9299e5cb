#include "client/commands/replays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <variant>

#include "client/console/recording_screen.hpp"
#include "client/console/replay_screen.hpp"
#include "client/console/terminal.hpp"
#include "client/core/fetch.hpp"
#include "client/core/files.hpp"
#include "client/core/http.hpp"
#include "client/core/run_routes.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/replay.hpp"
#include "proto/run.hpp"
#include "proto/text.hpp"
#include "proto/vrs.hpp"

namespace tilebout::commands {
namespace {

using AnyReplay = std::variant<v1::Replay, v1::RunReplay, Recording>;

constexpr const char* chance_unchecked =
    "The moves follow the rules. The chance cannot be checked: the file has no seed.";

AnyReplay fetch_any_replay(const client::Address& server, const std::string& id) {
  try {
    return client::fetch_replay(server, id);
  } catch (const client::NotFound& no_match) {
    try {
      return client::fetch_run(server, id);
    } catch (const client::NotFound& no_run) {
      const std::string cause = no_run.what();
      throw client::Failure{
          fmt::format("{}; {}", no_match.what(), cause.substr(cause.find(": ") + 2))};
    }
  }
}

AnyReplay parse_any_replay(const std::string& text, const std::string& source) {
  if (wire::looks_like_vrs(text) || wire::lower_case(source).ends_with(".vrs")) {
    auto recording = wire::read_vrs(text);
    if (!recording) throw client::Failure{source + " does not verify: " + recording.error().cause};
    return std::move(*recording);
  }
  const auto malformed = [&](const wire::Malformed& bad) {
    return client::Failure{fmt::format("{} is no replay, or is cut short: {}", source, bad.cause)};
  };
  // Each kind ignores the keys that it does not know, so a file that is no run may be a match.
  v1::RunReplay run;
  const std::optional<wire::Malformed> bad_run =
      wire::from_json(text, wire::UnknownKeys::ignore, run);
  if (!bad_run && run.has_run()) return run;
  auto match = wire::parse_replay(text);
  if (!match) throw malformed(match.error());
  if (bad_run && !match->has_match()) throw malformed(*bad_run);
  return std::move(*match);
}

AnyReplay load_replay(const ServerFlags& server, const std::string& source) {
  std::error_code ignored;
  const bool is_link = source.starts_with("http://") || source.starts_with("https://");
  const std::string id = is_link ? id_in(source) : wire::lower_case(source);
  if (!wire::from_hex(id).empty() && !std::filesystem::exists(source, ignored)) {
    return fetch_any_replay(address_of(server), id);
  }
  return parse_any_replay(
      source == "-" ? client::read_text(std::cin, "standard input") : client::read_text(source),
      source);
}

std::string vrs_title(const Recording& recording) {
  return "A 2048verse game on " + client::shape_of(recording.start);
}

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
  const Playback playback{verified_recording(claimed, source)};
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
  console::RecordingScreen screen{verified_recording(run, source), client::title_of(run.run()),
                                  client::fairness_of({})};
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

Recording verified_recording(const v1::RunReplay& run, const std::string& name) {
  const auto refusal = [&](const Difference& difference) {
    return client::Failure{name + " does not verify: " + difference.message};
  };
  const auto claim = wire::run_replay_from(run);
  if (!claim) throw refusal(claim.error());
  if (const auto end = tilebout::verify(*claim); !end) throw refusal(end.error());
  return recording_of(*claim);
}

}  // namespace tilebout::commands
