#include "server/core/lobby/revocations.hpp"

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

bool Revocations::overdue() const { return answered_at_ + 3 * interval < lobby_.now; }

void Revocations::wake(const std::function<void(const Revocation&)>& obey) {
  if (!next_read_ || *next_read_ > lobby_.now) return;
  next_read_.reset();
  last_read_ = std::min(last_read_, std::exchange(unread_from_, none_unread));
  lobby_.context.storage.read(
      Requester::for_login("the operator"),
      [after = last_read_](StoreReader& reader) { return reader.revocations_after(after); },
      lobby_.on_strand([this, obey](const std::optional<std::vector<Revocation>>& found) {
        next_read_ = lobby_.now + interval;
        if (!found) return;
        answered_at_ = lobby_.now;
        for (const Revocation& revocation : *found) {
          last_read_ = revocation.number;
          obey(revocation);
        }
      }));
}

}  // namespace tilebout::server
