#include "tests/simulation/run_witness.hpp"

#include "proto/convert.hpp"
#include "proto/run.hpp"
#include "server/core/storage/runs/run_transactions.hpp"

namespace tilebout::testing {
namespace {

std::string position_text(const v1::Board& cells, std::uint64_t score, std::uint64_t at_ms) {
  return cells.SerializeAsString() + " " + std::to_string(score) + " " + std::to_string(at_ms);
}

RunReplay claim_of(const server::StoredRun& run, std::vector<RunMove> moves) {
  const server::stored::RunRow& row = run.row;
  const RunBoard* kind = run_board_named(row.info().board());
  return {kind,
          RunTime{row.info().move_interval_ms()},
          row.info().seed_commitment(),
          row.seed(),
          row.entropy(),
          std::move(moves),
          row.score(),
          row.end() == v1::RUN_END_LOCKED,
          wire::splits_from(row.splits()),
          wire::board_from(row.cells(), *kind)};
}

}  // namespace

void RunWitness::hear(const std::string& run_id, const v1::ServerMessage& message) {
  if (const v1::RunState& state = message.run_state(); state.has_run()) {
    const v1::RunSummary& run = state.run();
    require(!heard_[run_id].end, "a run went on after its end:", run_id);
    note(run_id, run.move_count(), position_text(state.cells(), run.score(), run.time_ms()));
  } else if (message.has_run_delta()) {
    const v1::RunDelta& delta = message.run_delta();
    require(heard_[run_id].positions.contains(delta.move_count() - 1), "a gap in run", run_id);
    note(run_id, delta.move_count(), position_text(delta.cells(), delta.score(), delta.at_ms()));
    ++deltas_;
  } else if (message.has_run_ended()) {
    require(message.run_ended().run().run().id() == run_id, "the end of another run than", run_id);
    heard_[run_id].end = message.run_ended();
    ended_.push_back(run_id);
  }
}

void RunWitness::note(const std::string& run_id, std::uint32_t moves, const std::string& position) {
  require(heard_[run_id].positions.emplace(moves, position).first->second == position ||
              damaged_.contains(run_id),
          "a run's move was announced and lost:", run_id);
}

void RunWitness::check(MemoryRuns& runs) const {
  require(runs.count_claimed() == 0, "the claim to a run is left over");
  for (const auto& [number, row] : runs.rows) check_run(runs, row.run);
  for (const auto& [id, heard] : heard_) {
    const bool is_short =
        heard.positions.rbegin()->first < server::run_transactions::moves_of_a_kept_run &&
        (!heard.end || heard.end->run().end() != v1::RUN_END_LOCKED);
    require(is_short || runs.run(id), "a run was deleted that should be kept:", id);
  }
  check_records(runs);
}

void RunWitness::check_run(MemoryRuns& runs, const server::StoredRun& run) const {
  const bool is_damaged = damaged_.contains(run.id());
  if (is_damaged && run.row.end() == v1::RUN_END_DAMAGED) return;
  auto moves = server::moves_in(runs.log(run.number), run.row);
  require(moves && run.row.end() != v1::RUN_END_DAMAGED, "a run's log is not whole:", run.id());
  std::vector<std::string> positions;
  const auto end =
      verify(claim_of(run, std::move(moves).value()),
             [&](const RunPosition& at, const RunMove*, const Spawn*) {
               positions.push_back(position_text(wire::to_wire(at.board), at.score, at.at.count()));
             });
  if (!end) throw Violation{"run " + run.id() + " does not verify: " + end.error().message};
  const auto heard = heard_.find(run.id());
  if (heard == heard_.end() || is_damaged) return;
  for (const auto& [count, position] : heard->second.positions) {
    require(count < positions.size() && positions[count] == position,
            "a run's move was announced and lost:", run.id());
  }
  if (const std::optional<v1::RunEnded>& told = heard->second.end) {
    require(told->run().end() == run.row.end() && told->run().score() == run.row.score() &&
                told->seed() == run.row.seed(),
            "a run's end is not the one that was announced:", run.id());
  }
}

// The best scores of all time, worked out afresh. A run that holds one is never deleted.
void RunWitness::check_records(MemoryRuns& runs) {
  std::map<std::pair<PlayerId, std::string>, std::int64_t> expected;
  for (const auto& [number, row] : runs.rows) {
    const server::stored::RunRow& run = row.run.row;
    if (row.run.is_open() || !run.info().ghost_id().empty() || run.score() == 0 ||
        run.end() == v1::RUN_END_DAMAGED)
      continue;
    std::int64_t& best = expected[{row.run.player, "all/" + run.info().board() + "/0"}];
    best = std::max<std::int64_t>(best, run.score());
  }
  for (const auto& [key, score] : expected) {
    require(runs.entries.contains(key) && runs.entries.at(key).value == score,
            "a record differs from that worked out afresh:", key.second);
  }
}

}  // namespace tilebout::testing
