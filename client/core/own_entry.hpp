#pragma once

#include <optional>
#include <string>

#include "client/core/participant.hpp"

namespace tilebout::client {

// Whether the entrant can still be paired without entering again.
[[nodiscard]] bool has_more_to_play(const v1::Entry& entry);

// Of the entries that are not at their end, one with a pairing if there is any. Otherwise null.
[[nodiscard]] const v1::Entry* most_urgent_entry(const v1::Status& status);

// Whether the same request is worth making again later.
[[nodiscard]] bool is_temporary(const v1::Error& refusal);

// When to make it again.
[[nodiscard]] Instant retry_time(const v1::Error& refusal, Instant now);

// The player's part in one tournament. It enters and leaves, and asks again if the server refuses
// only for the moment. Not public.
class OwnEntry {
 public:
  explicit OwnEntry(const std::string& tournament_id);

  void enter(Participant& me) { ask(me, request::enter_tournament(id_)); }
  void leave(Participant& me) { ask(me, request::leave_tournament(id_)); }

  // After notices, and now and then.
  void update(Participant& me, Instant now);

  [[nodiscard]] const std::string& id() const { return id_; }

  // The last that any Status had. It stays when `is_gone`.
  [[nodiscard]] const std::optional<v1::Entry>& entry() const { return entry_; }

  // The Status has none: the player is not entered, or the tournament has been over for a while.
  [[nodiscard]] bool is_gone() const { return gone_; }

  // Whether an entry or a withdrawal is neither granted nor finally refused yet.
  [[nodiscard]] bool is_asking() const { return request_.has_value(); }
  [[nodiscard]] bool is_leaving() const { return request_ && request_->has_leave_tournament(); }

  // Why the last request was finally refused.
  [[nodiscard]] const std::optional<v1::Error>& refusal() const { return refusal_; }

 private:
  void ask(Participant& me, const v1::ClientMessage& request);

  std::string id_;
  std::optional<v1::Entry> entry_;
  bool gone_ = false;
  std::optional<v1::ClientMessage> request_;
  std::optional<Instant> retry_at_;
  std::optional<v1::Error> refusal_;
};

}  // namespace tilebout::client
