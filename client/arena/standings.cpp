#include "client/arena/standings.hpp"

#include <numeric>

#include "client/core/wording.hpp"

namespace tilebout::arena {

Standings::Standings(const Field& field, const Contest& contest)
    : field_(field),
      contest_(contest),
      standings_(field.entrants.size(),
                 {.pairs_against = std::vector<Sample>(field.entrants.size())}) {}

void Standings::add(const PlayedPair& pair, client::Progress& progress) {
  matches_ += 2;
  for (std::size_t side = 0; side < 2; ++side) {
    const std::size_t entrant = pair.entrants.at(side);
    Standing& standing = standings_[entrant];
    double share = 0;
    for (std::size_t leg = 0; leg < 2; ++leg) {
      const PlayedMatch& match = pair.matches.at(leg);
      const Seat seat = both_seats.at(side ^ leg);
      const std::optional<Seat> winner = match.replay.outcome.winner;
      standing.record.add(match.conduct[seat], field_.entrants[entrant], progress);
      if (winner == other(seat)) {
        ++standing.losses;
      } else {
        ++(winner ? standing.wins : standing.draws);
        share += winner ? 0.5 : 0.25;
      }
    }
    standing.pairs.add(share);
    standing.pairs_against[pair.entrants.at(1 - side)].add(share);
  }
}

bool Standings::is_decided() const {
  return contest_.sprt && contest_.sprt->verdict(standings_[0].pairs) != Sprt::Verdict::open;
}

std::string Standings::in_brief() const {
  const auto bots = std::ssize(standings_);
  std::string line =
      fmt::format("{} of {} matches", matches_, field_.matches * bots * (bots - 1) / 2);
  if (bots > 2) return line;
  const Standing& first = standings_[0];
  const Elo elo = elo_of(first.pairs);
  line += fmt::format(": +{} ={} -{}, Elo {:.0f} to {:.0f}", first.wins, first.draws, first.losses,
                      elo.low, elo.high);
  if (!contest_.sprt) return line;
  return line + fmt::format(", LLR {:.2f}", contest_.sprt->log_likelihood_ratio(first.pairs));
}

std::string Standings::in_full() const {
  if (field_.format == Format::csv) return to_csv(sheet());
  if (field_.format == Format::json) {
    Json all{{"mode", traits_of(contest_.rules.mode).name},
             {"rulesVersion", contest_.rules.version},
             {"seed", field_.seed},
             {"matches", matches_},
             {"bots", to_json(sheet())}};
    if (const auto& sprt = contest_.sprt) {
      constexpr std::array verdicts{"open", "low", "high"};
      all["sprt"] = {
          {"llr", sprt->log_likelihood_ratio(standings_[0].pairs)},
          {"verdict", verdicts.at(static_cast<std::size_t>(sprt->verdict(standings_[0].pairs)))}};
    }
    return dump(all);
  }
  return fmt::format("{}: {} matches, seed {}\n\n{}{}", client::title_of(contest_.rules), matches_,
                     field_.seed, to_text(sheet()), contest_.sprt ? sprt_line() : "");
}

// Best first. With more than two bots it has a column for each: the cross-table.
Sheet Standings::sheet() const {
  std::vector<std::size_t> order(standings_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
    const Standing& one = standings_[i];
    return (2.0 * static_cast<double>(one.wins) + static_cast<double>(one.draws)) /
           static_cast<double>(std::max<std::int64_t>(one.pairs.count(), 1));
  });

  Sheet rows;
  for (const std::size_t entrant : order) {
    const Standing& standing = standings_[entrant];
    const Elo elo = elo_of(standing.pairs);
    Row row{{"rank", "#", rows.size() + 1},
            {"name", "Bot", field_.entrants[entrant].name},
            {"wins", "Won", standing.wins},
            {"draws", "Drawn", standing.draws},
            {"losses", "Lost", standing.losses},
            {"percent", "%", 100 * standing.pairs.mean(), 1},
            {"elo", "Elo", elo.value},
            {"", "95% interval", fmt::format("{:.0f} to {:.0f}", elo.low, elo.high)},
            {"eloLow", "", elo.low},
            {"eloHigh", "", elo.high}};
    standing.record.fill_in(row);
    if (const MatchTime pace = field_.entrants[entrant].pace; pace > MatchTime{}) {
      row.push_back({"paceMs", "Pace", pace.count()});
    }
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      const Sample& against = standing.pairs_against[order[rank]];
      row.push_back({"vs " + field_.entrants[order[rank]].name,
                     order.size() > 2 ? fmt::format("v{}", rank + 1) : "",
                     against.count() > 0 ? Json(100 * against.mean()) : Json()});
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string Standings::sprt_line() const {
  const Sprt& sprt = contest_.sprt.value();
  const Sprt::Verdict verdict = sprt.verdict(standings_[0].pairs);
  const std::string ratio =
      fmt::format("(LLR {:.2f}, bounds {:.2f} and {:.2f})",
                  sprt.log_likelihood_ratio(standings_[0].pairs), -Sprt::bound(), Sprt::bound());
  if (verdict == Sprt::Verdict::open) return "\nSPRT: undecided " + ratio + "\n";
  const std::string name = shown(field_.entrants[0].name);
  return verdict == Sprt::Verdict::high
             ? fmt::format("\nSPRT passed: {} gains more than {} Elo {}\n", name, sprt.low, ratio)
             : fmt::format("\nSPRT failed: {} gains less than {} Elo {}\n", name, sprt.high, ratio);
}

}  // namespace tilebout::arena
