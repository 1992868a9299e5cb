#include "server/core/lobby/crowd_counter.hpp"

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

// Every mode has a row, so that the first write leaves nothing of the last lobby's.
CrowdCounter::CrowdCounter(const LobbyContext& lobby) : lobby_(lobby) {
  for (const Mode mode : all_modes) counted_[mode] = {};
}

void CrowdCounter::count_players(const Plan& plan, int by) {
  Headcount& count = counted_[plan.rules.mode];
  for (const Seat seat : both_seats) {
    const Entrant& player = plan.seats[seat];
    if (player.id == PlayerId::house) continue;
    (player.shown.bot() ? count.bots_playing : count.playing) += by;
  }
}

void CrowdCounter::count_seeker(const Rules& rules, bool bot, int by) {
  Headcount& count = counted_[rules.mode];
  if (is_standard(rules)) (bot ? count.bots_waiting : count.waiting) += by;
}

void CrowdCounter::wake() {
  if (writing_ || stored_ == counted_) {
    write_at_.reset();
    return;
  }
  if (!write_at_) write_at_ = lobby_.now + delay;
  if (*write_at_ > lobby_.now) return;
  write_at_.reset();
  writing_ = true;
  lobby_.context.storage.submit(Write{[crowd = counted_](Store& store) { store.save_crowd(crowd); },
                                      lobby_.on_strand([this, crowd = counted_](bool stored) {
                                        writing_ = false;
                                        stored_ = stored ? std::optional{crowd} : std::nullopt;
                                      })});
}

}  // namespace tilebout::server
