#include "server/core/storage/damage.hpp"

#include "engine/bots/strategy.hpp"
#include "engine/chance.hpp"
#include "proto/convert.hpp"
#include "server/core/base/messages.hpp"

namespace tilebout::server {

std::optional<std::string> damage_in(const StoredMatch& match) {
  const stored::Opening& opening = match.opening;
  const v1::MatchInfo& info = opening.info();
  if (opening.players_size() != 2 || info.players_size() != 2 ||
      match.player(Seat::first) == match.player(Seat::second)) {
    return "its opening does not have two players";
  }
  if (sha256(opening.seed()) != info.seed_commitment()) {
    return "its seed is not the one that was committed to";
  }
  if (const auto rules = wire::rules_of(info); !rules) return rules.error().cause;
  const bool has_house = opening.players(0) == 0 || opening.players(1) == 0;
  if (has_house ? !bots::house_strategy(opening.house_level()) : opening.house_level() != 0) {
    return "its house level does not fit its players";
  }
  if ((info.has_series() || info.has_tournament()) && opening.terms().place().event().empty()) {
    return "it is part of an event, and does not say of which";
  }
  // Protobuf refuses to write a later or an earlier time as JSON.
  constexpr std::int64_t end_of_9999 = 253'402'300'799;
  const auto& time = info.paired_at();
  if (time.seconds() < 0 || time.seconds() > end_of_9999 || time.nanos() < 0 ||
      time.nanos() >= std::nano::den) {
    return "its time of pairing is no time";
  }
  if (!match.result) return std::nullopt;
  if (is_set_aside(match)) return "it was set aside";
  const auto outcome = wire::outcome_from(*match.result);
  if (!outcome) return outcome.error().cause;
  if (match.result->seed() != opening.seed()) return "its result does not have its seed";
  return std::nullopt;
}

v1::Error damaged_match_error(const DamagedMatch& damage) {
  return make_error(v1::ERROR_CODE_NOT_FOUND,
                    std::string{"the record of that match is damaged: "} + damage.what());
}

v1::Result set_aside_result() { return wire::to_wire(Outcome{.reason = EndReason::aborted}, {}); }

bool is_set_aside(const StoredMatch& match) {
  return match.result && match.result->reason() == v1::END_REASON_ABORTED &&
         match.result->seed().empty();
}

}  // namespace tilebout::server
