#include "server/core/organisers/tournament/best_runs.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "server/core/organisers/tournament/format.hpp"
#include "server/core/organisers/tournament/settings.hpp"
#include "server/core/storage/runs/best_lists.hpp"
#include "server/core/storage/runs/run_transactions.hpp"

namespace tilebout::server::tournament {
namespace {

using namespace std::chrono_literals;

// With no entrant connected, only the operator can change a result.
constexpr Duration between_idle_reads = 10s;

// For the runs that their rooms have yet to end, and after a failure.
constexpr Duration between_tries = 500ms;

// All moves wait for the transaction that stores these.
constexpr std::size_t rows_at_once = 50;

auto best_in(const stored::EntrantRow& row) {
  return std::tuple{std::string_view{row.best_run()}, row.best_score(), row.has_best_time_ms(),
                    row.best_time_ms(), row.runs()};
}

}  // namespace

BestRuns::BestRuns(TournamentContext& context, std::function<void()> wake)
    : context_(context),
      lobby_(context.lobby),
      wake_(std::move(wake)),
      read_at_(lobby_.now),
      end_at_(lobby_.now) {}

std::optional<Instant> BestRuns::step() {
  if (!has_had_runs() || awaits_storage_) return std::nullopt;
  if (context_.record.is_all_stored()) copy_some();
  if (!outdated_.empty() || stage_ == Stage::all_read) return std::nullopt;

  const bool is_ending = stage_ == Stage::playing && context_.record.stored().is_closed();
  const Instant due = is_ending ? end_at_ : read_at_;
  if (due > lobby_.now) return due;
  awaits_storage_ = true;
  is_ending ? end_some() : read();
  return std::nullopt;
}

void BestRuns::on_availability() {
  read_at_ = std::min(read_at_, lobby_.now + time_between_reads());
}

bool BestRuns::is_settled() const {
  return !has_had_runs() || (stage_ == Stage::all_read && outdated_.empty());
}

// A best run that is open counts among the runs. A worse one does once it has ended.
BestRuns::Bests BestRuns::read_from(RunReader& runs, std::int64_t tournament,
                                    std::uint32_t target_tile) {
  // A guest's entry outlasts a strike if the run has gone to a named player since.
  const auto list = [&](std::uint32_t tile) {
    auto entries = runs.bests(best_lists::time_attack(tournament, tile), limits::entrants_ever);
    std::erase_if(entries, [](const ListedBest& entry) { return entry.run.struck; });
    return entries;
  };
  Bests bests;
  const auto note = [&](const ListedBest& entry) -> stored::EntrantRow& {
    stored::EntrantRow& row = bests[entry.best.player];
    row.set_best_run(entry.run.id());
    row.set_best_score(entry.run.row.score());
    return row;
  };
  for (const ListedBest& entry : list(0)) {
    note(entry).set_runs(entry.best.tries + (entry.run.is_open() ? 1 : 0));
  }
  if (target_tile == 0) return bests;
  for (const ListedBest& entry : list(target_tile)) {
    note(entry).set_best_time_ms(static_cast<std::uint32_t>(-entry.best.value));
  }
  return bests;
}

bool BestRuns::has_had_runs() const {
  const StoredTournament& tournament = context_.record.draft();
  return format_of(tournament).traits.has_runs && tournament.row.started_at() > 0;
}

Duration BestRuns::time_between_reads() const {
  return 1s + 1ms * context_.record.draft().row.entrants();
}

// All time attacks have one share of the threads, so many of them delay only each other.
void BestRuns::read() {
  const StoredTournament& tournament = context_.record.draft();
  lobby_.context.storage.read(
      Requester::for_server("time attacks"),
      [number = tournament.number, tile = tournament.settings().target_tile()](
          StoreReader& reader) { return read_from(reader.runs(), number, tile); },
      lobby_.on_strand([this](std::optional<Bests> bests) { on_read(std::move(bests)); }));
}

void BestRuns::on_read(std::optional<Bests> bests) {
  awaits_storage_ = false;
  wake_();
  read_at_ = lobby_.now + time_between_reads();
  if (!bests) return;
  if (stage_ == Stage::all_ended) stage_ = Stage::all_read;

  // A tournament that is cancelled keeps the standings that it had.
  const StoredTournament& tournament = context_.record.draft();
  if (tournament.is_over()) return;
  bests_ = std::move(*bests);
  bool is_attended = false;
  for (const StoredEntrant& entrant : tournament.entrants) {
    if (best_in(entrant.row) != best_in(bests_[entrant.player])) {
      outdated_.push_back(entrant.number);
    }
    is_attended = is_attended || lobby_.players.find(entrant.player) != nullptr;
  }
  if (!is_attended && outdated_.empty()) read_at_ = lobby_.now + between_idle_reads;
}

void BestRuns::copy_some() {
  Record& record = context_.record;
  if (record.draft().is_over()) outdated_.clear();
  for (std::size_t copied = 0; copied < rows_at_once && !outdated_.empty(); ++copied) {
    StoredEntrant& entrant = record.change_entrant(outdated_.back());
    outdated_.pop_back();
    entrant.row.clear_best_run();
    entrant.row.clear_best_score();
    entrant.row.clear_best_time_ms();
    entrant.row.clear_runs();
    entrant.row.MergeFrom(bests_.at(entrant.player));
  }
}

void BestRuns::end_some() {
  lobby_.context.storage.write(
      Patience::lasting,
      [number = context_.record.stored().number](Store& store) {
        return run_transactions::end_time_attack(store.runs(), number);
      },
      lobby_.on_strand([this](std::optional<std::int64_t> open) { on_ended(open); }), Order::apart);
}

void BestRuns::on_ended(std::optional<std::int64_t> still_open) {
  awaits_storage_ = false;
  wake_();
  const bool has_moved_on = still_open && *still_open != std::exchange(still_open_, *still_open);
  end_at_ = has_moved_on ? lobby_.now : lobby_.now + between_tries;
  if (still_open != 0) return;
  stage_ = Stage::all_ended;
  read_at_ = lobby_.now;
}

}  // namespace tilebout::server::tournament
