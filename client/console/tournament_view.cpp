#include "client/console/tournament_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/console/text_rows.hpp"
#include "client/core/own_entry.hpp"
#include "client/core/pairing_wording.hpp"
#include "client/core/standings_table.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr int most_matches_listed = 9;  // One for each digit.
constexpr std::size_t leaders_kept = 3;
constexpr std::size_t standings_kept_before_gaps = 6;
constexpr std::size_t match_rows_kept_before_gaps = 2;
constexpr std::size_t longest_title_in_a_line = 24;

bool is_live(const v1::Pairing& pairing) {
  return pairing.state() == v1::PAIRING_STATE_PLAYING && !pairing.match_ids().empty();
}

bool fits(const std::vector<std::string>& lines, int width) {
  return lines.empty() || width_of(lines.front()) <= width;
}

void add_heading(TextRows& rows, const TournamentPicture& picture) {
  const v1::Tournament& tournament = picture.tournament;
  if (tournament.id().empty()) return rows.push_back({{"Tournament", styles::strong}, Need::hint});
  rows.push_back({{tournament.settings().title(), styles::strong}, Need::hint});
  rows.push_back({{client::description_of(tournament.settings()), styles::quiet}, Need::ornament});
  std::string progress = client::progress_of(tournament, picture.age) + ". ";
  progress += picture.own && tournament.has_started_at()
                  ? "You are " + client::place_of(*picture.own, tournament.entrants())
                  : client::counted(tournament.entrants(), "entrant");
  rows.push_back({{progress + "."}});
}

void add_standings(TextRows& rows, const TournamentPicture& picture, int width) {
  const v1::Tournament& tournament = picture.tournament;
  std::vector<v1::Standing> standings{tournament.standings().begin(), tournament.standings().end()};
  const auto is_own = [&](const v1::Standing& standing) {
    return picture.own && standing.entrant() == picture.own->entrant();
  };
  if (standings.empty()) return;
  if (picture.own && std::ranges::none_of(standings, is_own)) standings.push_back(*picture.own);

  std::vector<client::TableColumn> table{{{" "}}};
  for (const v1::Standing& standing : standings)
    table[0].cells.emplace_back(is_own(standing) ? ">" : "");
  std::ranges::move(client::standings_table(tournament, standings), std::back_inserter(table));
  while (!fits(client::aligned_rows(table), width) && table.size() > 2) table.pop_back();
  const std::vector<std::string> lines = client::aligned_rows(table);

  rows.push_back({{fitted(lines.front(), width), styles::quiet}, Need::context});
  for (std::size_t i = 0; i < standings.size(); ++i) {
    const bool own = is_own(standings[i]);
    const bool on_podium =
        tournament.state() == v1::TOURNAMENT_STATE_FINISHED && standings[i].rank() <= leaders_kept;
    const Need need = own || i < leaders_kept          ? Need::context
                      : i < standings_kept_before_gaps ? Need::hint
                                                       : Need::extra;
    const Style style = own ? styles::accent : on_podium ? styles::good : styles::plain;
    rows.push_back({{fitted(lines[i + 1], width), style}, need});
  }
}

std::vector<std::string> in_columns(const std::vector<std::string>& cells, std::size_t columns) {
  std::vector<client::TableColumn> table(std::min(columns, cells.size()));
  for (std::size_t i = 0; i < cells.size() || i % table.size() != 0; ++i) {
    table[i % table.size()].cells.push_back(i < cells.size() ? cells[i] + " " : "");
  }
  return client::aligned_rows(table);
}

std::string waiting_cell(const v1::Pairing& pairing) {
  if (pairing.awaited().empty()) return "soon: " + client::players_of(pairing);
  if (pairing.awaited_size() > 1 || pairing.players_size() != 2) {
    return "waiting for " + client::players_of(pairing);
  }
  const int absent = pairing.awaited(0) == 0 ? 0 : 1;
  return client::name_of(pairing.players(1 - absent)) + " waits for " +
         client::name_of(pairing.players(absent));
}

void add_matches(TextRows& rows, const v1::Tournament& tournament, int width) {
  std::vector<std::string> cells;
  for (int i = 0; i < std::min(tournament.current_size(), most_matches_listed); ++i) {
    const v1::Pairing& pairing = tournament.current(i);
    cells.push_back(match_numbered(tournament, i + 1).empty()
                        ? waiting_cell(pairing)
                        : fmt::format("{}: {}", i + 1, client::players_of(pairing)));
  }
  if (cells.empty()) return;
  if (tournament.unfinished() > cells.size()) {
    cells.push_back(fmt::format("and {} more", tournament.unfinished() - cells.size()));
  }
  std::size_t columns = 3;
  while (columns > 1 && !fits(in_columns(cells, columns), width)) --columns;
  const std::vector<std::string> lines = in_columns(cells, columns);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Need need = i == 0                            ? Need::context
                      : i < match_rows_kept_before_gaps ? Need::hint
                                                        : Need::extra;
    rows.push_back({{fitted(lines[i], width)}, need});
  }
}

}  // namespace

std::string match_numbered(const v1::Tournament& tournament, int number) {
  if (number < 1 || number > std::min(tournament.current_size(), most_matches_listed)) return {};
  const v1::Pairing& pairing = tournament.current(number - 1);
  return is_live(pairing) ? *pairing.match_ids().rbegin() : "";
}

void draw_tournament(Canvas& canvas, const TournamentPicture& picture) {
  TextRows rows;
  add_heading(rows, picture);
  add_gap(rows);
  rows.push_back({picture.next});
  for (const Line& line : picture.news) {
    if (!line.text.empty())
      rows.push_back({line, line.style == styles::bad ? Need::fact : Need::context});
  }
  add_gap(rows);
  add_matches(rows, picture.tournament, canvas.width());
  add_gap(rows);
  add_standings(rows, picture, canvas.width());
  add_gap(rows);
  const bool has_rules = !client::has_runs(picture.tournament.settings().format());
  if (!picture.asks) {
    rows.push_back(
        {{has_rules ? "o: other games   ?: rules" : "o: other games", styles::quiet}, Need::hint});
  }
  const bool can_watch = std::ranges::any_of(picture.tournament.current(), is_live);
  rows.push_back(
      {{(can_watch && !picture.asks ? "1-9: watch   " : "") + picture.keys, styles::quiet}});
  draw_rows(canvas, std::move(rows), canvas.height() / 2 - 12);
}

Line entry_line(const LiveView& live, Instant now) {
  const v1::Entry* entry = client::most_urgent_entry(live.me().status());
  if (entry == nullptr || entry->next() == v1::Entry::NEXT_RESULT) return {};
  if (live.playing() && !entry->has_opponent()) return {};
  return {fmt::format("{}. {}{}", wire::printable(entry->title(), longest_title_in_a_line),
                      live.next_for(*entry, now), live.playing() ? "" : " t: show"),
          entry->has_opponent() ? styles::bad : styles::accent};
}

}  // namespace tilebout::console
