#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>

#include "client/commands/tournament.hpp"
#include "client/core/failure.hpp"
#include "client/core/pairing_wording.hpp"
#include "client/core/standings_table.hpp"
#include "client/core/tournament_routes.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::commands {
namespace {

using PairingList = google::protobuf::RepeatedPtrField<v1::Pairing>;

// In a list, how it stands for the player that the list is about, or else who won.
std::string result_in_list(const v1::Tournament& tournament, bool of_a_player) {
  if (tournament.standings().empty() || tournament.standings(0).rank() == 0) return {};
  const v1::Standing& first = tournament.standings(0);
  if (of_a_player) return client::place_of(first, tournament.entrants());
  const bool shared = tournament.standings_size() > 1 && tournament.standings(1).rank() == 1;
  return shared ? "shared" : client::name_of(first.player());
}

// A file gets the bytes as they are, and a terminal nothing that it would obey.
void print_csv(const std::string& csv) {
  if (::isatty(STDOUT_FILENO) == 0) {
    std::cout << csv;
    return;
  }
  std::istringstream lines{wire::plain_text(csv)};
  for (std::string line; std::getline(lines, line);) std::cout << wire::printable(line) << '\n';
}

void print_heading(const v1::Tournament& tournament, const client::Address& server) {
  const v1::TournamentSettings& settings = tournament.settings();
  const std::string conclusion = client::conclusion_of(tournament);
  std::cout << fmt::format(
      "{}\n{}. Hosted by {}.\n{}\n{}, with {}.{}\n", wire::printable(settings.title()),
      client::description_of(settings), client::name_of(tournament.host()),
      client::tournament_link(server, tournament.id()), client::progress_of(tournament),
      client::counted(tournament.entrants(), "entrant"),
      conclusion.empty() ? "" : " " + conclusion);
}

void print_standings(const v1::Tournament& tournament, const std::vector<v1::Standing>& rows) {
  if (rows.empty()) return;
  std::vector<client::TableColumn> table = client::standings_table(tournament, rows);
  if (std::ranges::any_of(rows, &v1::Standing::has_run_id)) {
    std::vector<std::string>& ids = table.emplace_back(client::TableColumn{{"Best run"}}).cells;
    for (const v1::Standing& row : rows) ids.push_back(wire::printable(row.run_id()));
  }
  std::cout << '\n' << client::table_text(table);
  if (tournament.has_started_at())
    std::cout << client::tie_breaks_of(tournament.settings().format());
}

// By round, and a knockout's ties from the top of the bracket down.
void print_pairings(const v1::Tournament& tournament, PairingList pairings) {
  if (pairings.empty()) return;
  std::stable_sort(pairings.begin(), pairings.end(),
                   [](const v1::Pairing& a, const v1::Pairing& b) {
                     return std::pair{a.round(), a.slot()} < std::pair{b.round(), b.slot()};
                   });
  std::vector<client::TableColumn> table{{{""}}, {{"Players"}}, {{"Result"}}, {{"Matches"}}};
  std::uint32_t round = 0;
  for (const v1::Pairing& pairing : pairings) {
    const bool begins_a_round = std::exchange(round, pairing.round()) != pairing.round();
    table[0].cells.push_back(begins_a_round ? client::round_name(tournament.settings().format(),
                                                                 round, tournament.rounds())
                                            : "");
    table[1].cells.push_back(client::players_of(pairing));
    table[2].cells.push_back(client::outcome_of(pairing));
    table[3].cells.push_back(client::match_ids_of(pairing));
  }
  std::cout << '\n' << client::table_text(table);
}

void print_all_or_newest_pairings(const v1::Tournament& tournament, const client::Address& server) {
  const v1::Pairings first = client::fetch_pairings(server, tournament.id(), {}, "");
  if (first.next_page().empty()) return print_pairings(tournament, first.pairings());
  print_pairings(tournament,
                 client::fetch_all_pairings(server, tournament.id(), {.round = tournament.round()})
                     .pairings());
  std::cout << "That is the newest round. --round and --player show the others.\n";
}

}  // namespace

const v1::Standing& entrant_named(const v1::Tournament& tournament, const std::string& name) {
  std::map<std::string, const v1::Standing*> found;
  for (const v1::Standing& standing : tournament.standings()) {
    const std::string own = client::name_of(standing.player());
    const std::string numbered = fmt::format("{}/{}", own, standing.entrant());
    if (wire::lower_case(name) == wire::lower_case(own) ||
        wire::lower_case(name) == wire::lower_case(numbered)) {
      found[numbered] = &standing;
    }
  }
  if (found.empty()) throw client::Failure{"nobody called \"" + name + "\" has entered"};
  if (found.size() == 1) return *found.begin()->second;
  std::string choices;
  for (const auto& [numbered, standing] : found) {
    choices += fmt::format("{}\"{}\" for the one who is {}", choices.empty() ? "" : ", or ",
                           numbered, client::place_of(*standing, tournament.entrants()));
  }
  throw client::Failure{"more than one entrant has that name: say " + choices};
}

void list_tournaments(const ServerFlags& server, const TournamentFlags& flags) {
  const bool of_a_player = !flags.player.empty();
  // The title comes last, so that one that is written from right to left disturbs no other column.
  std::vector<client::TableColumn> table{{{"Id"}},
                                         {{"Format"}},
                                         {{"State"}},
                                         {{"Entrants"}, true},
                                         {{of_a_player ? "Place" : "Winner"}},
                                         {{"Title"}}};
  int count = 0;
  std::string page;
  do {
    const v1::Tournaments part =
        client::fetch_tournaments(address_of(server), {flags.state, flags.player}, page);
    for (const v1::Tournament& tournament : part.tournaments()) {
      if (++count > flags.top) break;
      const std::array cells{
          wire::printable(tournament.id()),        client::name_of(tournament.settings().format()),
          client::progress_of(tournament),         std::to_string(tournament.entrants()),
          result_in_list(tournament, of_a_player), wire::printable(tournament.settings().title())};
      for (std::size_t i = 0; i < cells.size(); ++i) table[i].cells.push_back(cells.at(i));
    }
    page = part.next_page();
  } while (!page.empty() && count < flags.top);
  std::cout << (count > 0 ? client::table_text(table) : "There is no such tournament to list.\n");
}

void show_tournament(const ServerFlags& server, const TournamentFlags& flags) {
  const client::Address address = address_of(server);
  const std::string id = tournament_id_of(flags.id);
  const bool picks = !flags.player.empty() || flags.round;
  if (flags.csv && picks) throw client::Failure{"--format csv has no use for --player or --round"};
  if (flags.csv) return print_csv(client::fetch_tournament_csv(address, id));

  const v1::Tournament tournament = client::fetch_tournament(address, id);
  client::PairingFilter filter{.round = flags.round};
  std::vector<v1::Standing> rows;
  if (!picks) rows.assign(tournament.standings().begin(), tournament.standings().end());
  if (!flags.player.empty()) {
    filter.entrant = rows.emplace_back(entrant_named(tournament, flags.player)).entrant();
  }
  print_heading(tournament, address);
  print_standings(tournament, rows);
  if (client::has_runs(tournament.settings().format())) return;
  if (!picks) return print_all_or_newest_pairings(tournament, address);
  const v1::Pairings picked = client::fetch_all_pairings(address, id, filter);
  print_pairings(tournament, picked.pairings());
  if (picked.pairings().empty()) std::cout << "\nThere is no such pairing yet.\n";
}

}  // namespace tilebout::commands
