#include "client/core/run_audit.hpp"

#include <fmt/format.h>

#include <span>
#include <thread>

#include "client/core/fetch.hpp"
#include "client/core/run_routes.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/run.hpp"

namespace tilebout::client {
namespace {

// Nothing unless this client began the run, and saw each move and the end.
std::optional<v1::RunReplay> replay_as_seen(const RunMirror& run) {
  if (!run.own_start() || !run.end()) return std::nullopt;
  const v1::RunSummary& summary = run.end()->run();
  v1::RunReplay replay;
  for (const RunMirror::Shown& shown : run.shown()) {
    if (!shown.direction) continue;
    v1::RunReplay::Move& move = *replay.add_moves();
    move.set_direction(wire::to_wire(*shown.direction));
    move.set_at_ms(shown.at.count());
  }
  if (std::cmp_not_equal(replay.moves_size(), summary.move_count())) return std::nullopt;
  *replay.mutable_run() = run.info();
  replay.set_score(summary.score());
  replay.set_end(summary.end());
  replay.set_seed(run.end()->seed());
  replay.set_entropy(run.own_start()->entropy);
  *replay.mutable_splits() = summary.splits();
  return replay;
}

v1::RunReplay replay_for(const RunMirror& run, const Address& server, int tries) {
  if (run.end() && run.end()->run().end() == v1::RUN_END_DAMAGED) {
    throw Failure{"the server found its record of the run damaged, and gave no seed"};
  }
  if (auto seen = replay_as_seen(run)) return std::move(*seen);
  for (;; std::this_thread::sleep_for(std::chrono::seconds{1})) {
    try {
      return fetch_run(server, run.info().id());
    } catch (const NotFound&) {
      throw;
    } catch (const Failure&) {
      if (--tries <= 0) throw;
    }
  }
}

std::optional<Difference> difference_in_terms(const RunMirror& run, const v1::RunReplay& replay) {
  const auto& own = run.own_start();
  if (replay.run().seed_commitment() != (own ? own->commitment : run.info().seed_commitment())) {
    return Difference{"the seed is not the one that the server committed to"};
  }
  if (own && replay.entropy() != own->entropy) {
    return Difference{"the server did not use your entropy"};
  }
  if (run.end() && (replay.score() != run.end()->run().score() ||
                    std::cmp_not_equal(replay.moves_size(), run.end()->run().move_count()))) {
    return Difference{"the replay does not end as the server said that the run did"};
  }
  return std::nullopt;
}

}  // namespace

Result<RunPosition, Difference> audit(const RunMirror& run, const v1::RunReplay& replay) {
  if (auto difference = difference_in_terms(run, replay)) return *difference;
  const auto claim = wire::run_replay_from(replay);
  if (!claim) return claim.error();

  // Whatever is not true stays at the front.
  std::span<const RunMirror::Shown> unmatched = run.shown();
  auto end = verify(*claim, [&](const RunPosition& truth, const RunMove* move, const Spawn*) {
    const auto is_true = [&](const RunMirror::Shown& shown) {
      return shown.moves == truth.moves && shown.board == truth.board &&
             shown.score == truth.score && shown.at == truth.at &&
             (!shown.direction || (move != nullptr && shown.direction == move->direction));
    };
    while (!unmatched.empty() && is_true(unmatched.front())) unmatched = unmatched.subspan(1);
  });
  if (!end || unmatched.empty()) return end;
  return Difference{fmt::format("what was shown at move {} is not what the seed and the moves give",
                                unmatched.front().moves)};
}

RunReport report_on(const RunMirror& run, const Address& server, int tries) {
  RunReport report{run.info().id(), result_of(run.position(), run.end() ? run.end()->run().end()
                                                                        : v1::RUN_END_UNSPECIFIED)};
  try {
    const v1::RunReplay replay = replay_for(run, server, tries);
    const auto end = audit(run, replay);
    if (end) report.result = result_of(*end, replay.end());
    report.fairness = fairness_of(end ? std::nullopt : std::optional{end.error()});
    report.check = end ? RunReport::Check::passed : RunReport::Check::failed;
  } catch (const Failure& failure) {
    report.fairness = std::string{"Not checked: "} + failure.what();
  }
  return report;
}

}  // namespace tilebout::client
