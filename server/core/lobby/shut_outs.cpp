#include "server/core/lobby/shut_outs.hpp"

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

void ShutOuts::replace_with(const std::vector<ShutOut>& rows) {
  ends_.clear();
  for (const ShutOut& row : rows) ends_[row.subject] = row.until;
  find_first_end();
}

void ShutOuts::find_first_end() {
  first_end_ = WallTime::max();
  for (const auto& [subject, until] : ends_) first_end_ = std::min(first_end_, until);
}

std::optional<v1::Error> ShutOuts::refusal_of(const Account& account, const Origin& origin) const {
  if (ends_.empty()) return std::nullopt;
  std::vector subjects{ShutOut::of_address(origin.address)};
  if (is_guest(account.principal())) {
    subjects.push_back(ShutOut::of_guest(account.name));
    subjects.push_back(ShutOut::of_newcomers_at(origin.address));
  }
  const WallTime now = lobby_.context.runtime.wall_time();
  WallTime until = now;
  for (const std::string& subject : subjects) {
    if (const auto found = ends_.find(subject); found != ends_.end())
      until = std::max(until, found->second);
  }
  return until > now ? std::optional{shut_out_error(until, now)} : std::nullopt;
}

void ShutOuts::extend_to_address_of(const OnlinePlayer& player) const {
  const Origin& origin = player.session->origin();
  const auto order = ends_.find(ShutOut::of_guest(player.account.name));
  if (order == ends_.end() || origin.trusted) return;
  const ShutOut wider{ShutOut::of_newcomers_at(origin.address), order->first, order->second};
  lobby_.context.storage.submit(
      Write{[wider](Store& store) { store.accounts().add_shut_out(wider); },
            [](bool /*either way*/) {}, Patience::lasting, Order::apart});
}

void ShutOuts::wake() {
  if (ends_.empty()) return;
  const WallTime now = lobby_.context.runtime.wall_time();
  if (now < first_end_) return;
  std::erase_if(ends_, [now](const auto& one) { return one.second <= now; });
  find_first_end();
  lobby_.context.storage.submit(
      Write{[now](Store& store) { store.accounts().drop_shut_outs_ended_by(now); },
            [](bool /*either way*/) {}});
}

}  // namespace tilebout::server
