#include "server/core/lobby/revocations.hpp"

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {
namespace {

Revocations::Orders orders_after(std::int64_t number, StoreReader& reader) {
  Revocations::Orders orders{reader.revocations_after(number)};
  if (std::ranges::any_of(orders.revocations, &Revocation::changes_shut_outs)) {
    orders.shut_outs = reader.accounts().shut_outs();
  }
  return orders;
}

}  // namespace

bool Revocations::overdue() const { return answered_at_ + 3 * interval < lobby_.now; }

void Revocations::wake(const std::function<void(const Orders&)>& obey) {
  if (!next_read_ || *next_read_ > lobby_.now) return;
  next_read_.reset();
  last_read_ = std::min(last_read_, std::exchange(unread_from_, none_unread));
  lobby_.context.storage.read(
      Requester::for_login("the operator"),
      [after = last_read_](StoreReader& reader) { return orders_after(after, reader); },
      lobby_.on_strand([this, obey](const std::optional<Orders>& found) {
        next_read_ = lobby_.now + interval;
        if (!found) return;
        answered_at_ = lobby_.now;
        if (!found->revocations.empty()) last_read_ = found->revocations.back().number;
        obey(*found);
      }));
}

}  // namespace tilebout::server
