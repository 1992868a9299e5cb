#include <fmt/format.h>

#include <iostream>

#include "client/commands/any_replay.hpp"
#include "client/commands/replays.hpp"
#include "client/console/terminal.hpp"
#include "client/core/failure.hpp"
#include "client/core/progress.hpp"
#include "client/core/run_wording.hpp"
#include "client/review/report.hpp"
#include "proto/review.hpp"

namespace tilebout::commands {
namespace {

constexpr std::size_t moves_between_reports = 100;

client::FinishedGame finished_game(const v1::Replay& match, const std::string& source) {
  return {match, source};
}

client::FinishedGame finished_game(const v1::RunReplay& run, const std::string& source) {
  return {client::verified_recording(run, source), client::title_of(run.run())};
}

client::FinishedGame finished_game(const Recording& recording, const std::string& /*source*/) {
  return {recording, vrs_title(recording)};
}

tilebout::review::Review review_with_progress(const client::FinishedGame& game,
                                              const std::string& source) {
  auto reviewer = game.reviewer();
  if (!reviewer) {
    throw client::Failure{fmt::format("cannot review {}: {}", source, reviewer.error().cause)};
  }
  client::Progress progress;
  while (reviewer->advance(moves_between_reports)) {
    if (!progress.is_due()) continue;
    progress.show(
        fmt::format("Reviewing move {} of {}", reviewer->moves_done(), reviewer->moves_in_all()));
  }
  return std::move(*reviewer).finish();
}

}  // namespace

void review_game(const ServerFlags& server, const std::string& source, ReviewFormat format) {
  const std::string name = source == "-" ? "standard input" : source;
  const client::FinishedGame game = std::visit(
      [&](const auto& loaded) { return finished_game(loaded, name); }, load_replay(server, source));
  const client::ReviewedGame reviewed{game, review_with_progress(game, name)};
  if (format == ReviewFormat::json) {
    std::cout << wire::to_json(wire::to_proto(reviewed.review)) << '\n';
    return;
  }
  const client::Page usual;
  std::cout << client::report_of(
      reviewed, {.width = std::min(console::columns_of_output().value_or(usual.width), usual.width),
                 .unicode = console::locale_has_unicode()});
}

}  // namespace tilebout::commands
