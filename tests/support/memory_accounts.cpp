#include "tests/support/memory_accounts.hpp"

#include "tests/support/memory_store.hpp"

namespace tilebout::testing {
namespace {

MemoryStore::Player& row_for(PlayerId player, MemoryStore& store) {
  return store.players.at(static_cast<std::size_t>(player) - 1);
}

}  // namespace

std::vector<server::ShutOut> MemoryAccounts::shut_outs() {
  std::vector<server::ShutOut> all;
  all.reserve(shut_outs_.size());
  for (const auto& [subject, one] : shut_outs_) all.push_back(one);
  return all;
}

std::optional<std::string> MemoryAccounts::name_of(PlayerId player) {
  const MemoryStore::Player& row = row_for(player, store_);
  return row.token_hash.empty() ? std::nullopt : std::optional{row.account.name};
}

bool MemoryAccounts::replace_token(PlayerId player, std::string_view old_hash,
                                   std::string_view new_hash) {
  std::string& hash = row_for(player, store_).token_hash;
  if (hash != old_hash) return hash == new_hash;
  note_for_roll_back();
  hash = new_hash;
  codes_.erase(player);
  leave({.player = player});
  return true;
}

bool MemoryAccounts::delete_part_of(PlayerId player, int /*games*/) {
  note_for_roll_back();
  row_for(player, store_) = {};
  codes_.erase(player);
  leave({.player = player});
  return true;
}

void MemoryAccounts::save_sign_in_code(const server::StoredSignInCode& code, WallTime /*now*/) {
  note_for_roll_back();
  codes_[code.player] = code;
}

std::optional<std::string> MemoryAccounts::take_sign_in_code(std::string_view digest,
                                                             WallTime now) {
  const auto found = std::ranges::find_if(codes_, [&](const auto& one) {
    return one.second.digest == digest && one.second.expires_at > now;
  });
  if (found == codes_.end()) return std::nullopt;
  note_for_roll_back();
  return codes_.extract(found).mapped().sealed_token;
}

void MemoryAccounts::add_shut_out(const server::ShutOut& shut_out) {
  note_for_roll_back();
  shut_outs_[shut_out.subject] = shut_out;
  for (auto& [subject, one] : shut_outs_) {
    if (one.ordered == shut_out.subject) one.until = shut_out.until;
  }
  leave({.changes_shut_outs = true});
}

std::optional<WallTime> MemoryAccounts::shut_out_until(std::string_view subject) {
  const auto found = shut_outs_.find(subject);
  return found == shut_outs_.end() ? std::nullopt : std::optional{found->second.until};
}

void MemoryAccounts::drop_shut_outs_ended_by(WallTime now) {
  note_for_roll_back();
  std::erase_if(shut_outs_, [now](const auto& one) { return one.second.until <= now; });
}

void MemoryAccounts::note_for_roll_back() {
  store_.on_roll_back([this, codes = codes_, shut_outs = shut_outs_, players = store_.players,
                       orders = store_.revocations] {
    codes_ = codes;
    shut_outs_ = shut_outs;
    store_.players = players;
    store_.revocations = orders;
  });
}

void MemoryAccounts::leave(server::Revocation order) {
  order.number = std::ssize(store_.revocations) + 1;
  store_.revocations.push_back(std::move(order));
}

}  // namespace tilebout::testing
