#include "client/arena/standings.hpp"

#include <numeric>

#include "client/core/wording.hpp"

namespace tilebout::arena {
namespace {

struct CauseOfLoss {
  EndReason reason;
  const char* key;
  const char* heading;
  const char* heading_with_turns;
};

constexpr std::array causes_of_loss{
    CauseOfLoss{EndReason::target, "lostByTarget", "Too late to the target", ""},
    CauseOfLoss{EndReason::locked, "lostByLock", "Locked up", "Behind at the end"},
    CauseOfLoss{EndReason::time, "lostByTime", "Behind at the end", "Out of time"},
    CauseOfLoss{EndReason::idle, "lostByIdling", "Idle", ""},
    CauseOfLoss{EndReason::forfeit, "lostByForfeit", "Forfeit", "Forfeit"}};

}  // namespace

double Standings::Standing::points_a_pair() const {
  return (2.0 * static_cast<double>(wins) + static_cast<double>(draws)) /
         static_cast<double>(std::max<std::int64_t>(pairs.count(), 1));
}

std::int64_t Standings::Standing::lost_by(EndReason cause) const {
  const auto found = losses_by_cause.find(cause);
  return found == losses_by_cause.end() ? 0 : found->second;
}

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
        ++standing.losses_by_cause[match.replay.outcome.reason];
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

std::string Standings::in_full(const MistakeLists& mistakes) const {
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
    mistakes.add_to(all);
    return dump(all);
  }
  return fmt::format("{}: {} matches, seed {}\n\n{}{}{}{}", client::title_of(contest_.rules),
                     matches_, field_.seed, to_text(sheet()), losses_table(), mistakes.to_text(),
                     contest_.sprt ? sprt_line() : "");
}

std::vector<std::string> Standings::warnings() const {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < standings_.size() && !contest_.charges_time; ++i) {
    const double thought = standings_[i].record.thinking.mean_ms();
    const MatchTime pace = std::max(field_.entrants[i].pace, contest_.rules.move_interval);
    if (thought <= static_cast<double>(pace.count())) continue;
    lines.push_back(fmt::format(
        "{} thinks for {:.0f} ms a move, which is slower than its pace of {} ms. That was free "
        "here, but a server charges for it, and so does --charge-time.",
        shown(field_.entrants[i].name), thought, pace.count()));
  }
  return lines;
}

std::vector<std::size_t> Standings::best_first() const {
  std::vector<std::size_t> order(standings_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return standings_[i].points_a_pair(); });
  return order;
}

// With more than two bots it has a column for each: the cross-table.
Sheet Standings::sheet() const {
  const std::vector<std::size_t> order = best_first();
  const auto points_of = [&](std::size_t i) { return standings_[i].points_a_pair(); };
  Sheet rows;
  for (const std::size_t entrant : order) {
    const Standing& standing = standings_[entrant];
    const Elo elo = elo_of(standing.pairs);
    const double points = standing.points_a_pair();
    const auto place = std::ranges::find(order, points, points_of) - order.begin() + 1;
    const bool shared = std::ranges::count(order, points, points_of) > 1;
    Row row{{"rank", "", place},
            {"", "#", fmt::format("{}{}", place, shared ? "=" : "")},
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
    // Last, so that the other columns of a CSV file stay where programs expect them.
    for (const CauseOfLoss& cause : causes_of_loss) {
      row.push_back({cause.key, "", standing.lost_by(cause.reason)});
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

// It has a column for each cause by which anybody lost.
std::string Standings::losses_table() const {
  const bool with_turns = traits_of(contest_.rules.mode).takes_turns;
  const std::vector<std::size_t> order = best_first();
  Sheet rows;
  for (const std::size_t entrant : order) {
    rows.push_back({{"", "Losses of", field_.entrants[entrant].name}});
  }
  for (const CauseOfLoss& cause : causes_of_loss) {
    const auto has_any = [&](const Standing& one) { return one.lost_by(cause.reason) > 0; };
    if (std::ranges::none_of(standings_, has_any)) continue;
    for (std::size_t i = 0; i < order.size(); ++i) {
      rows[i].push_back({"", with_turns ? cause.heading_with_turns : cause.heading,
                         standings_[order[i]].lost_by(cause.reason)});
    }
  }
  return rows.front().size() > 1 ? '\n' + to_text(rows) : "";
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
