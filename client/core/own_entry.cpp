#include "client/core/own_entry.hpp"

#include <algorithm>

#include "client/core/tournament_wording.hpp"

namespace tilebout::client {

bool has_more_to_play(const v1::Entry& entry) {
  return entry.next() != v1::Entry::NEXT_NOTHING && entry.next() != v1::Entry::NEXT_RETURN;
}

const v1::Entry* most_urgent_entry(const v1::Status& status) {
  const v1::Entry* found = nullptr;
  for (const v1::Entry& entry : status.entries()) {
    if (entry.next() == v1::Entry::NEXT_NOTHING) continue;
    if (entry.has_opponent()) return &entry;
    if (found == nullptr || !has_more_to_play(*found)) found = &entry;
  }
  return found;
}

bool is_temporary(const v1::Error& refusal) {
  return refusal.retry_after_ms() > 0 || refusal.code() == v1::ERROR_CODE_UNAVAILABLE;
}

Instant retry_time(const v1::Error& refusal, Instant now) {
  return now + std::max<MatchTime>(std::chrono::seconds{1}, MatchTime{refusal.retry_after_ms()});
}

OwnEntry::OwnEntry(const std::string& tournament_id) : id_(tournament_id_in(tournament_id)) {}

void OwnEntry::update(Participant& me, Instant now) {
  const auto& entries = me.status().entries();
  const auto found = std::ranges::find_if(entries, [&](const v1::Entry& entry) {
    return tournament_id_in(entry.tournament_id()) == id_;
  });
  if (found != entries.end()) entry_ = *found;
  gone_ = found == entries.end() && (gone_ || me.settled());

  if (!request_) return;
  if (retry_at_) {
    if (now < *retry_at_) return;
    retry_at_.reset();
    me.ask(*request_);
  } else if (me.refusal() && is_temporary(*me.refusal())) {
    retry_at_ = retry_time(*me.refusal(), now);
  } else if (me.refusal() || me.settled()) {
    refusal_ = me.refusal();
    request_.reset();
  }
}

void OwnEntry::ask(Participant& me, const v1::ClientMessage& request) {
  request_ = request;
  retry_at_.reset();
  refusal_.reset();
  me.ask(request);
}

}  // namespace tilebout::client
