#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/position.hpp"
#include "server/core/base/limit.hpp"
#include "server/core/base/time.hpp"
#include "tilebout/v1/run.pb.h"

namespace tilebout::server {

// The tournaments that are not over, as they are stored.
struct TournamentCount {
  std::size_t open = 0;
  std::size_t running = 0;
  std::size_t entrants = 0;  // With those who have withdrawn.
};

// What the server counts. Any thread may call. This base class counts nothing.
class Metrics {
 public:
  virtual ~Metrics() = default;

  virtual void connections_changed(int /*by*/) {}
  virtual void lobby_changed(std::size_t /*live_matches*/, std::size_t /*seekers*/) {}
  virtual void move_announced(Duration /*since_applied*/) {}
  virtual void match_ended(EndReason /*reason*/) {}
  virtual void committed(Duration /*took*/) {}
  virtual void commit_failed() {}
  virtual void limit_hit(Limit /*limit*/) {}
  virtual void cluster_changed(std::size_t /*nodes*/, std::size_t /*own_matches*/,
                               std::uint32_t /*oldest_release*/) {}
  virtual void packet_sent(std::size_t /*bytes*/) {}
  virtual void packet_lost() {}
  virtual void reviews_changed(std::size_t /*queued*/) {}
  virtual void review_computed(std::size_t /*moves*/, Duration /*since_queued*/) {}
  virtual void tournaments_changed(TournamentCount /*count*/) {}
  virtual void tournament_ended(bool /*cancelled*/) {}
  virtual void tournament_write_failed() {}
  virtual void runs_changed(int /*by*/) {}
  virtual void run_move_announced() {}
  virtual void run_ended(v1::RunEnd /*end*/) {}
};

}  // namespace tilebout::server
