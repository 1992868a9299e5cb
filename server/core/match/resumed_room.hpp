#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/core/match/room.hpp"

namespace tilebout::server {

// The room of a match that was interrupted. Its log is read and replayed on a query thread, so that
// neither the lobby nor a node waits for that, and messages are kept until the Room can be made.
// A long log is replayed only once somebody comes, and behind the short ones.
class ResumedRoom final : public Actor<RoomMessage> {
 public:
  // About 4,000 moves.
  static constexpr std::size_t longest_short_log = 64 << 10;
  static constexpr std::chrono::seconds retry_interval{1};

  ResumedRoom(const Context& context, std::weak_ptr<LobbyMailbox> lobby, StoredMatch match,
              Instant now);

  void receive(RoomMessage&& message, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

 private:
  // How far the loading has come: nothing, a long log, the record, or the reason why there is none.
  using Progress = std::variant<std::monostate, journal::Log, MatchRecord, std::string>;

  [[nodiscard]] static Progress load(const StoredMatch& match, Progress so_far,
                                     StoreReader& reader);

  void keep(RoomMessage&& message);
  void take_next_step();
  void on_loaded(std::optional<Progress> progress);
  void open(MatchRecord record);
  void set_aside();
  void end(const v1::Result& result);

  std::optional<Room> room_;
  const Context& context_;
  const std::weak_ptr<LobbyMailbox> lobby_;
  const StoredMatch match_;
  const Instant opened_at_;
  Instant now_;
  Progress progress_;
  std::optional<Instant> next_step_;  // Absent during one.
  std::vector<RoomMessage> kept_;
  bool someone_came_ = false;
  bool halted_ = false;
  std::optional<v1::Result> result_;  // Once it is set aside.
};

}  // namespace tilebout::server
