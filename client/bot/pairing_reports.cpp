#include "client/bot/pairing_reports.hpp"

#include <fmt/format.h>

#include "client/core/pairing_wording.hpp"
#include "client/core/tournament_routes.hpp"
#include "client/core/tournament_wording.hpp"

namespace tilebout::client {
namespace {

std::uint32_t results_in(const v1::Entry& entry) {
  return entry.standing().wins() + entry.standing().draws() + entry.standing().losses();
}

}  // namespace

void PairingReports::add(const Mirror& ended) {
  if (ended.info().has_tournament() && !ended.info().has_series() &&
      ended.result().value().reason() != v1::END_REASON_ABORTED) {
    told_matches_.insert(ended.info().id());
    ++told_results_;
  }
}

bool PairingReports::are_due(const v1::Entry& entry) const {
  return results_in(entry) > told_results_ || (entry.bye() && entry.round() > last_bye_round_);
}

bool PairingReports::are_ahead_of(const v1::Entry& entry) const {
  return results_in(entry) < told_results_;
}

void PairingReports::print(const v1::Entry& entry) {
  const v1::Pairings all =
      fetch_all_pairings(server_, entry.tournament_id(), {.entrant = entry.standing().entrant()});
  std::uint32_t results = 0;
  for (const v1::Pairing& pairing : all.pairings()) {
    const bool played = pairing.state() == v1::PAIRING_STATE_PLAYED;
    if (played || pairing.state() == v1::PAIRING_STATE_FORFEIT) ++results;
    if (!has_ended(pairing) || !told_pairings_.insert(pairing.number()).second) continue;
    if (played && !pairing.match_ids().empty() &&
        told_matches_.contains(*pairing.match_ids().rbegin())) {
      continue;
    }
    const std::string ids = match_ids_of(pairing);
    out_ << fmt::format("{}, {}: {}.{}",
                        round_name(entry.format(), pairing.round(), entry.rounds()),
                        players_of(pairing), outcome_of(pairing), ids.empty() ? "" : " " + ids)
         << std::endl;
  }
  told_results_ = std::max(results, results_in(entry));
  if (entry.bye()) last_bye_round_ = entry.round();
}

}  // namespace tilebout::client
