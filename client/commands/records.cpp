// `tilebout records` and `tilebout runs`.

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "client/commands/solo.hpp"
#include "client/core/columns.hpp"
#include "client/core/failure.hpp"
#include "client/core/guest_files.hpp"
#include "client/core/http.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::commands {
namespace {

using Table = std::vector<client::TableColumn>;

void add_row(Table& table, const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < table.size(); ++i) table[i].cells.push_back(cells.at(i));
}

std::string time_of(std::uint64_t milliseconds) {
  return client::run_time_text(RunTime{milliseconds});
}

std::string run_of(const v1::Record& record) {
  return wire::printable(record.run_id()) + (record.open() ? " (still open)" : "");
}

void check_milestone(const client::RecordTable& table) {
  const auto& milestones = run_board_named(table.board)->milestones;
  if (table.tile == 0 || std::ranges::count(milestones, table.tile) > 0) return;
  throw client::Failure{
      fmt::format("--tile: the milestones of {} are {}", table.board, fmt::join(milestones, ", "))};
}

std::string heading_of(const client::RecordTable& table) {
  if (!table.ghost_id.empty()) return "Best scores against the recording of run " + table.ghost_id;
  const std::map<std::string, std::string> periods{
      {"day", "today (UTC)"}, {"week", "this week (UTC)"}, {"all", "of all time"}};
  return fmt::format("{} on {}, {}, by {}",
                     table.tile == 0 ? "Best scores" : fmt::format("Best times to {}", table.tile),
                     table.board, periods.at(table.period), table.bots ? "bots" : "people");
}

// The first `top` entries, and the player's own wherever it is.
v1::Records fetch_top(const client::Address& server, const RecordFlags& flags) {
  const client::RecordHolder holder{flags.name,
                                    flags.name.empty() ? client::load_guest_run(server) : ""};
  v1::Records all = client::fetch_records(server, flags.table, holder, {});
  for (std::string page = all.next_page(); !page.empty() && all.records_size() < flags.top;) {
    const v1::Records more = client::fetch_records(server, flags.table, {}, page);
    all.mutable_records()->MergeFrom(more.records());
    page = more.records().empty() ? "" : more.next_page();
  }
  while (all.records_size() > flags.top) all.mutable_records()->RemoveLast();
  return all;
}

std::string bests_table(const v1::Profile& profile, const std::string& board) {
  Table table{{{"Board"}}, {{"Record"}}, {{"Best"}, true}, {{"Run"}}};
  for (const v1::Record& best : profile.bests()) {
    if (!board.empty() && best.board() != board) continue;
    const bool is_score = best.tile() == 0;
    add_row(
        table,
        {wire::printable(best.board()), is_score ? "score" : fmt::format("time to {}", best.tile()),
         is_score ? std::to_string(best.score()) : time_of(best.time_ms()), run_of(best)});
  }
  return table[0].cells.size() > 1 ? client::table_text(table) + "\n" : "";
}

std::string state_of(const v1::RunSummary& run) {
  return (run.end() == v1::RUN_END_UNSPECIFIED ? "open" : client::name_of(run.end())) +
         (run.run().ghost_id().empty() ? "" : ", against a recording") +
         (run.struck() ? ", struck" : "");
}

}  // namespace

void records(const ServerFlags& server, RecordFlags flags) {
  flags.table.board = run_board_of(flags.table.board);
  check_milestone(flags.table);
  const v1::Records top = fetch_top(address_of(server), flags);
  std::cout << heading_of(flags.table) << '\n';

  Table table{{{""}}, {{""}, true}, {{"Name"}}, {{"Score"}, true}, {{"Time"}, true}, {{"Run"}}};
  bool own_is_shown = !top.has_own();
  const auto add = [&](const v1::Record& record) {
    const bool is_own = top.has_own() && record.run_id() == top.own().run_id();
    own_is_shown = own_is_shown || is_own;
    add_row(table,
            {is_own ? ">" : "", std::to_string(record.rank()), client::name_of(record.player()),
             std::to_string(record.score()), time_of(record.time_ms()), run_of(record)});
  };
  for (const v1::Record& record : top.records()) add(record);
  if (!own_is_shown) add(top.own());
  std::cout << (top.records().empty() ? "There is none yet.\n" : client::table_text(table));
  if (!flags.name.empty() && !top.has_own() && !top.records().empty()) {
    std::cout << wire::printable(flags.name) << " has no entry here.\n";
  }
}

void runs(const ServerFlags& server, const std::string& name, const std::string& board, int top) {
  const client::Address address = address_of(server);
  const std::string only = board.empty() ? "" : run_board_of(board);
  std::cout << bests_table(client::fetch_profile(address, name), only);

  Table table{{{"Run"}},         {{"Board"}},      {{"Score"}, true}, {{"Tile"}, true},
              {{"Moves"}, true}, {{"Time"}, true}, {{"End"}}};
  int count = 0;
  std::string page;
  do {
    const v1::Runs part = client::fetch_runs(address, name, only, page);
    for (const v1::RunSummary& run : part.runs()) {
      if (++count > top) break;
      add_row(table, {wire::printable(run.run().id()), wire::printable(run.run().board()),
                      std::to_string(run.score()), std::to_string(run.largest_tile()),
                      std::to_string(run.move_count()), time_of(run.time_ms()), state_of(run)});
    }
    page = part.runs().empty() ? "" : part.next_page();
  } while (!page.empty() && count < top);
  std::cout << (count > 0 ? client::table_text(table) : "There is no run to list.\n");
}

}  // namespace tilebout::commands
