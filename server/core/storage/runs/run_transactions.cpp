#include "server/core/storage/runs/run_transactions.hpp"

#include <spdlog/spdlog.h>

#include <set>

#include "proto/text.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/messages.hpp"
#include "server/core/storage/runs/best_lists.hpp"
#include "server/core/storage/runs/opening_mark.hpp"

namespace tilebout::server::run_transactions {
namespace {

constexpr int runs_on_a_page = 200;

// All matches wait for the transaction.
constexpr int runs_ended_at_once = 20;

// The time attack, if the player may play in it now.
Result<StoredTournament, v1::Error> time_attack_for(RunStore& runs, PlayerId player,
                                                    const std::string& id, WallTime now) {
  std::optional<StoredTournament> found = runs.tournament_for(player, codes::tidy(id));
  if (!found) return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such tournament");
  if (found->settings().format() != v1::TOURNAMENT_FORMAT_TIME_ATTACK ||
      run_board_named(found->settings().board()) == nullptr) {
    return not_allowed("that tournament is no time attack");
  }
  if (found->state == v1::TOURNAMENT_STATE_OPEN) {
    return not_allowed("that time attack has not started");
  }
  if (found->is_closed() || now >= found->deadline()) {
    return not_allowed("that time attack is over");
  }
  if (found->entrants.empty() || !found->entrants.front().is_active()) {
    return not_allowed("you are not in that time attack");
  }
  return std::move(*found);
}

Result<StoredRun, v1::Error> ghost_with_id(RunStore& runs, std::string_view id) {
  std::optional<StoredRun> ghost = runs.run(id);
  if (!ghost || ghost->row.end() == v1::RUN_END_DAMAGED || !RunRecord::of(*ghost)) {
    return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such run");
  }
  if (ghost->is_open()) return not_allowed("that run is still being played");
  if (ghost->struck) return not_allowed("the operator has struck that run");
  return std::move(*ghost);
}

Result<StoredRun, v1::Error> pattern_for(RunStore& runs, PlayerId player, const v1::RunSlot& slot,
                                         WallTime now) {
  StoredRun pattern{.player = player};
  v1::RunInfo& info = *pattern.row.mutable_info();
  if (slot.has_ghost_id()) {
    const auto ghost = ghost_with_id(runs, slot.ghost_id());
    if (!ghost) return ghost.error();
    pattern.slot = "ghost/" + ghost->id();
    info.set_board(ghost->row.info().board());
    info.set_ghost_id(ghost->id());
    info.set_ghost_score(ghost->row.score());
  } else if (slot.has_tournament_id()) {
    const auto tournament = time_attack_for(runs, player, slot.tournament_id(), now);
    if (!tournament) return tournament.error();
    pattern.slot = "tournament/" + tournament->id;
    pattern.tournament = tournament->number;
    info.set_board(tournament->settings().board());
    info.set_tournament_id(tournament->id);
    pattern.row.set_unlisted(tournament->settings().unlisted());
    pattern.row.set_target_tile(tournament->settings().target_tile());
    pattern.row.set_closes_at(tournament->deadline().time_since_epoch().count());
  } else {
    pattern.slot = wire::lower_case(slot.board());
    if (run_board_named(pattern.slot) == nullptr) {
      return make_error(v1::ERROR_CODE_BAD_RULES, no_such_run_board());
    }
    info.set_board(pattern.slot);
  }
  return pattern;
}

// The log's parts become one, since each row costs far more than a move.
void finish(RunStore& runs, StoredRun& run, v1::RunEnd end) {
  run.slot.clear();
  run.row.set_end(end);
  const bool is_short = end != v1::RUN_END_LOCKED && run.row.move_count() < moves_of_a_kept_run;
  runs.update(run, is_short);
  for (const StoredBest& best : best_lists::earned_by(run)) runs.improve(best);
  if (is_short) return runs.delete_spare(run.player, short_runs_kept);
  const std::string log = runs.log(run.number);
  if (log.size() != run.row.log_size()) return;
  runs.delete_parts(run.number);
  runs.add_part(run.number, 0, log);
}

// What it had earned goes too, since it has no replay to show for it.
void set_aside(RunStore& runs, StoredRun& run) {
  spdlog::error("run {} (number {}) is set aside: its rows are damaged", run.id(), run.number);
  run.slot.clear();
  run.row.set_end(v1::RUN_END_DAMAGED);
  runs.update(run, false);
  for (const ListedBest& entry : runs.bests_of(run.player, {})) {
    if (entry.best.run == run.number) runs.delete_best(entry.best);
  }
}

void mark_opening(RunStore& runs, const StoredRun& run, const RunBoard& kind) {
  std::vector<RunMove> moves =
      moves_in(runs.log(run.number), run.row).value_or(std::vector<RunMove>{});
  moves.resize(std::min<std::size_t>(moves.size(), sum_after_the_opening));
  const RunReplay opening{.kind = &kind,
                          .seed = run.row.seed(),
                          .entropy = run.row.entropy(),
                          .moves = std::move(moves)};
  runs.mark(run.number, opening_mark(recording_of(opening)));
}

// Plays and stores what `log` adds to an open run, and then ends it if it is to end.
void advance(RunStore& runs, StoredRun& run, std::uint64_t offset, std::string_view log,
             v1::RunEnd end) {
  std::optional<RunRecord> record = RunRecord::of(run);
  const bool was_in_the_opening =
      record && tile_sum(record->position().board) < sum_after_the_opening;
  if (!record || !record->redo(offset, log)) return set_aside(runs, run);
  const std::uint64_t saved_size = run.row.log_size();
  const int splits_before = run.row.splits_size();
  const bool has_grown = record->log_size() > saved_size;
  run = record->stored();
  if (has_grown) runs.add_part(run.number, saved_size, log.substr(saved_size - offset));
  if (is_locked(record->position().board)) end = v1::RUN_END_LOCKED;
  if (end != v1::RUN_END_UNSPECIFIED) return finish(runs, run, end);
  if (!has_grown) return;
  runs.update(run, false);
  if (was_in_the_opening && tile_sum(record->position().board) >= sum_after_the_opening) {
    mark_opening(runs, run, *record->position().kind);
  }
  for (const StoredBest& best : best_lists::earned_by(run)) {
    const bool is_news = run.row.splits_size() > splits_before;
    if (is_news || best_lists::is_of_a_time_attack(best)) runs.improve(best);
  }
}

// A part that follows a gap is left out, and the run goes on from before it.
std::string log_beyond(std::uint64_t saved_size, const stored::Batch& parts) {
  std::string log;
  for (const stored::Batch::Part& part : parts.parts()) {
    const std::uint64_t end = saved_size + log.size();
    if (part.offset() > end) continue;
    if (end - part.offset() < part.log().size()) log.append(part.log(), end - part.offset());
  }
  return log;
}

}  // namespace

Result<OpenedSlot, v1::Error> open_slot(Store& store, PlayerId player, const v1::RunSlot& slot,
                                        ClaimKey key, WallTime now) {
  RunStore& runs = store.runs();
  if (const auto from_an_earlier_try = runs.claimed_with(key)) runs.release(*from_an_earlier_try);
  auto pattern = pattern_for(runs, player, slot, now);
  if (!pattern) return pattern.error();
  OpenedSlot opened{std::move(*pattern)};
  if (const std::optional<StoredRun> seen = runs.in_slot(player, opened.pattern.slot)) {
    opened.is_busy = !runs.claim(seen->number, key);
    if (opened.is_busy) return opened;
    // The claim may have waited for another node's last save, which has changed the row.
    std::optional<StoredRun> run = runs.locked(seen->number);
    const bool is_still_there = run && run->is_open() && run->player == player;
    if (is_still_there) opened.run = RunRecord::of(*run);
    if (is_still_there && !opened.run) set_aside(runs, *run);
    if (!opened.run) runs.release(seen->number);
  }
  opened.has_played = opened.run || !runs.runs_of({.player = player, .limit = 1}).empty();
  opened.bests = best_lists::of_player(runs, player, opened.pattern.row.info().board());
  return opened;
}

Result<RunRecord, v1::Error> start(Store& store, StoredRun run, ClaimKey key, WallTime now) {
  RunStore& runs = store.runs();
  const v1::RunInfo info = run.row.info();
  std::optional<StoredRun> there = runs.run(run.id());
  if (!there) there = runs.in_slot(run.player, run.slot);
  if (there) {
    if (there->id() != run.id() || !runs.claim(there->number, key)) {
      return not_allowed("you have begun a run here on another connection: open it again");
    }
    run.number = there->number;
    return RunRecord::start(std::move(run), *run_board_named(info.board()));
  }
  if (is_named(run.player) && !store.has_player(run.player)) {
    return make_error(v1::ERROR_CODE_BAD_TOKEN, "this token is now void");
  }
  if (run.tournament > 0) {
    const auto tournament = time_attack_for(runs, run.player, info.tournament_id(), now);
    if (!tournament) return tournament.error();
  }
  if (!info.ghost_id().empty()) {
    const auto ghost = ghost_with_id(runs, info.ghost_id());
    if (!ghost) return ghost.error();
    runs.keep_for_good(ghost->number);
  }
  const RunBoard& kind = *run_board_named(info.board());
  const RunRecord dealt = RunRecord::start(run, kind);
  run.number = runs.add(dealt.stored());
  runs.mark(run.number, opening_mark({dealt.position().board}));
  runs.claim(run.number, key);
  return RunRecord::start(std::move(run), kind);
}

Saved save(Store& store, const Save& order, ClaimKey key, WallTime now) {
  RunStore& runs = store.runs();
  Saved saved{runs.locked(order.run)};
  if (!saved.run) return saved;
  StoredRun& run = *saved.run;
  // If this save is being made twice, another room may have claimed the run in between.
  if (!runs.claim(order.run, key)) return saved;
  if (run.is_open()) advance(runs, run, order.offset, order.log, order.end);
  if (order.is_last || !run.is_open()) {
    runs.release(order.run);
  } else {
    runs.note_saved(order.run);
    saved.must_end = run.tournament > 0 &&
                     !time_attack_for(runs, run.player, run.row.info().tournament_id(), now);
  }
  if (!run.is_open()) saved.bests = best_lists::of_player(runs, run.player, run.row.info().board());
  return saved;
}

void save_from_journal(RunStore& runs, const std::vector<StoredRun>& claimed,
                       const std::function<void(const journal::Visitor&)>& read_journal) {
  if (claimed.empty()) return;
  journal::Parts parts;
  for (const StoredRun& run : claimed) parts[-run.number];
  journal::sort_by_match(read_journal, parts);
  for (StoredRun run : claimed) {
    const std::uint64_t saved_size = run.row.log_size();
    const std::string log = log_beyond(saved_size, parts[-run.number]);
    if (run.is_open() && !log.empty()) advance(runs, run, saved_size, log, {});
  }
}

void recover(RunStore& runs, const std::vector<StoredRun>& claimed,
             const std::function<void(const journal::Visitor&)>& read_journal) {
  save_from_journal(runs, claimed, read_journal);
  for (const StoredRun& run : claimed) runs.release(run.number);
}

std::int64_t end_time_attack(RunStore& runs, std::int64_t tournament) {
  for (const StoredRun& seen : runs.unclaimed_in(tournament, runs_ended_at_once)) {
    std::optional<StoredRun> run = runs.locked(seen.number);
    if (run && run->is_open()) advance(runs, *run, 0, {}, v1::RUN_END_TIME);
  }
  return runs.count_open_in(tournament);
}

void take_over(RunStore& runs, PlayerId guest, PlayerId player) {
  runs.hand_over(guest, player);
  for (ListedBest& entry : runs.bests_of(guest, {})) {
    if (entry.run.player != player || best_lists::is_of_a_time_attack(entry.best)) continue;
    runs.delete_best(entry.best);
    entry.best.player = player;
    runs.improve(entry.best);
  }
}

bool strike(RunStore& runs, std::string_view id) {
  const std::optional<StoredRun> struck = runs.run(id);
  if (!struck) return false;
  runs.strike(struck->number);
  std::set<std::string> emptied;
  for (const ListedBest& entry : runs.bests_of(struck->player, {})) {
    if (entry.best.run != struck->number) continue;
    emptied.insert(entry.best.list);
    runs.delete_best(entry.best);
  }
  RunsQuery query{
      .player = struck->player, .board = struck->row.info().board(), .limit = runs_on_a_page};
  for (std::vector<StoredRun> page; !emptied.empty() && !(page = runs.runs_of(query)).empty();) {
    query.before = page.back().number;
    for (const StoredRun& run : page) {
      for (const StoredBest& best : best_lists::earned_by(run)) {
        if (emptied.contains(best.list)) runs.improve(best);
      }
    }
  }
  return true;
}

}  // namespace tilebout::server::run_transactions
