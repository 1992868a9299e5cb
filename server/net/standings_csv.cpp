#include "server/net/standings_csv.hpp"

#include <fmt/format.h>

#include "proto/text.hpp"

namespace tilebout::server::net {
namespace {

// A spreadsheet takes 007, 1e5, dec1, -A1 and TRUE for numbers, dates or formulas, even in quotes.
// A formula that gives the text is the one form that Excel and LibreOffice both leave alone. A name
// has no quotes and no commas.
std::string as_text(const std::string& name) {
  const std::string lower = wire::lower_case(name);
  const bool is_plain = lower.find_first_of("0123456789-") == std::string::npos &&
                        lower != "true" && lower != "false";
  return is_plain ? name : fmt::format(R"("=""{}""")", name);
}

std::string status_in_words(v1::EntrantState state) {
  constexpr std::string_view prefix = "ENTRANT_STATE_";
  if (state == v1::ENTRANT_STATE_NO_SHOW) return "no-show";
  return wire::lower_case(v1::EntrantState_Name(state).substr(prefix.size()));
}

std::string results_of_runs(const v1::Tournament& tournament) {
  const bool has_target = tournament.settings().target_tile() > 0;
  std::string csv =
      fmt::format("Rank,Name,{}Score,Runs,Best run,Status\r\n", has_target ? "Seconds," : "");
  for (const v1::Standing& row : tournament.standings()) {
    csv += fmt::format("{},{},", row.rank(), as_text(row.player().name()));
    if (row.has_time_ms()) csv += fmt::format("{:.3f}", row.time_ms() / 1'000.0);
    csv += fmt::format("{}{:.0f},{},{},{}\r\n", has_target ? "," : "", row.points(), row.runs(),
                       as_text(row.run_id()), status_in_words(row.state()));
  }
  return csv;
}

std::string results_of_pairings(const v1::Tournament& tournament) {
  const v1::Standing& sample =
      tournament.standings().empty() ? v1::Standing::default_instance() : tournament.standings(0);
  std::string csv = fmt::format("Rank,Name,Points,Wins,Draws,Losses{}{},Status\r\n",
                                sample.has_buchholz() ? ",Buchholz" : "",
                                sample.has_sonneborn_berger() ? ",Sonneborn-Berger" : "");
  for (const v1::Standing& row : tournament.standings()) {
    csv += fmt::format("{},{},{},{},{},{}", row.rank(), as_text(row.player().name()), row.points(),
                       row.wins(), row.draws(), row.losses());
    if (row.has_buchholz()) csv += fmt::format(",{}", row.buchholz());
    if (row.has_sonneborn_berger()) csv += fmt::format(",{}", row.sonneborn_berger());
    csv += fmt::format(",{}\r\n", status_in_words(row.state()));
  }
  return csv;
}

}  // namespace

std::string standings_csv(const v1::Tournament& tournament) {
  const bool has_runs = !tournament.settings().board().empty();
  return "\uFEFF" + (has_runs ? results_of_runs(tournament) : results_of_pairings(tournament));
}

}  // namespace tilebout::server::net
