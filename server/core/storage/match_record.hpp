#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/match.hpp"
#include "server/core/storage/store.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server {

// A match together with the log that rebuilds it. The two only ever change together.
class MatchRecord {
 public:
  using Events = std::vector<Event>;

  // Plays the stored log again, and the stored result if there is one. Throws DamagedMatch.
  explicit MatchRecord(StoredMatch stored);

  // The same, with a log that was read by itself.
  [[nodiscard]] static MatchRecord of(StoredMatch stored, journal::Log log);

  void ready(Seat seat, const std::string& entropy);
  void start();

  // The stored opening has the name already.
  void rename(Seat seat, const std::string& name) {
    stored_.opening.mutable_info()->mutable_players(index_of(seat))->set_name(name);
  }

  Events advance_to(MatchTime to);

  // The match must have been advanced to `at`.
  Result<Events, Refusal> play(Seat seat, Direction direction, std::uint32_t id, MatchTime at);
  void resign(Seat seat, MatchTime at);

  // `blame` goes into the result if play has not begun.
  void abandon(MatchTime at, v1::NoStart blame = {});

  [[nodiscard]] const StoredMatch& stored() const { return stored_; }
  [[nodiscard]] const v1::MatchInfo& info() const { return stored_.opening.info(); }
  [[nodiscard]] const std::string& log() const { return stored_.log; }
  [[nodiscard]] const Position& position() const { return match_.position; }
  [[nodiscard]] MatchTime next_due() const { return next_due_; }
  [[nodiscard]] bool is_ready(Seat seat) const { return entropy_[seat].has_value(); }
  [[nodiscard]] bool started() const { return started_; }
  [[nodiscard]] std::uint32_t last_move_id(Seat seat) const { return last_move_ids_[seat]; }

  [[nodiscard]] v1::Snapshot snapshot(std::optional<Seat> seat, MatchTime now) const;

  // Both once the match is over. The result holds the seed, and no ratings.
  [[nodiscard]] v1::Snapshot last_view() const;
  [[nodiscard]] v1::Result result() const;

  void for_each_entry(const std::function<void(const stored::Log::Entry&)>& visit) const;

 private:
  void deal();
  void redo(const stored::Log::Entry& entry);
  void redo(const stored::Log::Event& event);
  Events take(Step step);
  void note(const Events& events, std::uint32_t move_id);
  void look_ahead();
  void note(const stored::Log::Entry& entry);

  StoredMatch stored_;
  BySeat<std::optional<std::string>> entropy_;
  Match match_;           // Before the start it is dealt afresh with each entropy, and never shown.
  MatchTime next_due_{};  // The engine's, kept since a room asks with every message.
  bool started_ = false;
  v1::NoStart blame_;
  BySeat<std::uint32_t> last_move_ids_;
  BySeat<std::uint32_t> moves_made_;
  BySeat<std::optional<Direction>> last_directions_;
};

}  // namespace tilebout::server
