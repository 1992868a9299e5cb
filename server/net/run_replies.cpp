#include "server/net/run_replies.hpp"

#include <fmt/format.h>

#include "proto/convert.hpp"
#include "proto/vrs.hpp"
#include "server/core/storage/runs/run_record.hpp"
#include "server/core/storage/runs/run_summary.hpp"
#include "server/net/moves_tail.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::server::net {
namespace {

HttpReply as_vrs(const StoredRun& run, const RunBoard& kind, std::vector<RunMove> moves) {
  return {.body = wire::to_vrs({.kind = &kind,
                                .seed = run.row.seed(),
                                .entropy = run.row.entropy(),
                                .moves = std::move(moves)}),
          .content_type = "text/plain; charset=utf-8",
          .file_name = fmt::format("tilebout-{}-{}.vrs", kind.name, run.id())};
}

HttpReply as_json(const StoredRun& run, std::vector<RunMove> all_moves) {
  v1::RunReplay replay;
  *replay.mutable_run() = public_summary_of(run).run();
  replay.set_score(run.row.score());
  replay.set_end(run.row.end());
  replay.set_seed(run.row.seed());
  replay.set_entropy(run.row.entropy());
  *replay.mutable_splits() = run.row.splits();
  *replay.mutable_board() = run.row.cells();
  replay.set_struck(run.struck);

  all_moves.shrink_to_fit();
  const auto moves = std::make_shared<const std::vector<RunMove>>(std::move(all_moves));
  const auto write = [moves](std::size_t i, wire::Scratchpad& pad) {
    pad.text("{");
    write_direction(wire::to_wire((*moves)[i].direction), pad);
    pad.text(R"(,"atMs":")");
    pad.decimal((*moves)[i].at.count());
    pad.text(R"("})");
  };
  return reply_with_moves(replay, {moves->size(), moves->size() * sizeof(RunMove), write});
}

std::optional<PlayerId> whose_entry(const route::BestsPage& asked, StoreReader& reader) {
  if (asked.player) {
    const std::optional<Account> account = reader.account_named(*asked.player);
    return account && !account->banned ? std::optional{account->id} : std::nullopt;
  }
  const auto run = asked.run ? reader.runs().run(*asked.run) : std::nullopt;
  return run ? std::optional{run->player} : std::nullopt;
}

HttpReply list_bests(BestsQuery query, const route::BestsPage& asked, StoreReader& reader) {
  RunReader& runs = reader.runs();
  const auto rank_of = [&](const ListedBest& entry) {
    return static_cast<std::uint32_t>(runs.count_ahead(entry.best)) + 1;
  };
  if (asked.after) std::tie(query.value, query.run) = *asked.after;
  std::vector<ListedBest> entries = runs.bests(query, asked.size + 1);
  v1::Records records;
  if (cut_to_page(entries, asked.size)) {
    const StoredBest& last = entries.back().best;
    records.set_next_page(fmt::format("{}_{}", last.value, last.run));
  }
  std::uint32_t rank = asked.after && !entries.empty() ? rank_of(entries.front()) : 1;
  for (const ListedBest& entry : entries) {
    (*records.add_records() = best_lists::describe(entry)).set_rank(rank++);
  }
  const std::optional<PlayerId> player = whose_entry(asked, reader);
  if (!player) return found(records);
  for (const ListedBest& entry : runs.bests_of(*player, query.list)) {
    const StoredBest& best = entry.best;
    if (best.list != query.list || best.since != query.since || best.bot != query.bots) continue;
    (*records.mutable_own() = best_lists::describe(entry)).set_rank(rank_of(entry));
  }
  return found(records);
}

}  // namespace

HttpReply look_up(const route::Run& asked, const ApiSources& sources) {
  RunReader& runs = sources.reader.runs();
  const std::optional<StoredRun> run = runs.run(asked.id);
  if (!run) return not_found("there is no such run");
  if (run->is_open()) return not_found("that run is still being played, and has no replay yet");
  const std::optional<RunRecord> record = RunRecord::of(*run);
  auto moves = moves_in(runs.log(run->number), run->row);
  if (!record || !moves || run->row.end() == v1::RUN_END_DAMAGED) {
    return not_found("that run is damaged, and has no replay");
  }
  return asked.as_vrs ? as_vrs(*run, *record->position().kind, std::move(*moves))
                      : as_json(*run, std::move(*moves));
}

HttpReply look_up(const route::Runs& asked, const ApiSources& sources) {
  const std::optional<Account> account = sources.reader.account_named(asked.player);
  if (!account) return not_found("there is no such player");
  const auto [before, size] = asked.page;
  std::vector<StoredRun> page =
      sources.reader.runs().runs_of({account->id, asked.board, before, size + 1});
  v1::Runs listing;
  if (cut_to_page(page, size)) listing.set_next_page(std::to_string(page.back().number));
  for (const StoredRun& run : page) {
    if (run.row.move_count() > 0) *listing.add_runs() = public_summary_of(run);
  }
  return found(listing);
}

HttpReply look_up(const route::Records& asked, const ApiSources& sources) {
  return list_bests(
      best_lists::records(asked.period, sources.now, asked.board, asked.tile, asked.bots),
      asked.page, sources.reader);
}

HttpReply look_up(const route::Tries& asked, const ApiSources& sources) {
  const std::optional<StoredRun> ghost = sources.reader.runs().run(asked.id);
  if (!ghost) return not_found("there is no such run");
  return list_bests(best_lists::tries_against(ghost->id()), asked.page, sources.reader);
}

}  // namespace tilebout::server::net
