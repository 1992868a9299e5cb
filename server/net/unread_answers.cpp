#include "server/net/unread_answers.hpp"

#include <algorithm>

namespace tilebout::server::net {
namespace {

// So that answers of a like size do not displace each other in turn.
constexpr std::size_t times_larger_to_be_displaced = 4;

}  // namespace

UnreadAnswers::Account::Account(UnreadAnswers& all, const Origin& origin,
                                std::function<void()> close)
    : all_(all),
      address_(origin.address),
      exempt_(all.limits_.exempt(origin)),
      close_(std::move(close)) {}

bool UnreadAnswers::Account::hold(std::size_t bytes, Instant now) {
  std::vector<std::function<void()>> closings;
  std::unique_lock lock{all_.mutex_};
  const bool fits = all_.make_room(*this, bytes, now, closings);
  if (bytes_ == 0) progress_at_ = now;
  if (fits) all_.set(*this, bytes);
  lock.unlock();
  if (!fits || !closings.empty()) all_.metrics_.limit_hit(Limit::unread_answers);
  for (const auto& close : closings) close();
  return fits;
}

void UnreadAnswers::Account::note_progress(Instant at) {
  const std::scoped_lock lock{all_.mutex_};
  progress_at_ = at;
}

void UnreadAnswers::Account::release() {
  const std::scoped_lock lock{all_.mutex_};
  all_.set(*this, 0);
}

bool UnreadAnswers::make_room(const Account& requester, std::size_t bytes, Instant now,
                              std::vector<std::function<void()>>& closings) {
  const auto close = [&](Account* victim) {
    if (victim == nullptr) return false;
    closings.push_back(victim->close_);
    set(*victim, 0);
    return true;
  };
  const std::size_t limit =
      max_bytes_per_address - (bytes > largest_small_answer ? kept_for_small_answers : 0);
  const auto neighbours = [&] { return bytes_at(requester.address_) - requester.bytes_; };

  // An answer that is larger than the limit still goes out, alone.
  while (!requester.exempt_ && neighbours() > 0 && neighbours() + bytes > limit) {
    const Address& own = addresses_.at(requester.address_);
    if (!close(victim_at(own, requester, times_larger_to_be_displaced * bytes, now))) return false;
  }
  while (bytes_ > requester.bytes_ && bytes_ - requester.bytes_ + bytes > max_bytes) {
    const Address& largest = std::ranges::max_element(addresses_, {}, [](const auto& entry) {
                               return entry.second.bytes;
                             })->second;
    const bool has_too_much = largest.bytes > 2 * (neighbours() + bytes);
    if (!close(victim_at(largest, requester, has_too_much ? 0 : max_bytes, now))) return false;
  }
  return true;
}

UnreadAnswers::Account* UnreadAnswers::victim_at(const Address& address, const Account& requester,
                                                 std::size_t larger_than, Instant now) {
  Account* slowest = nullptr;
  Account* largest = nullptr;
  for (Account* account : address.accounts) {
    if (account == &requester) continue;
    if (slowest == nullptr || account->progress_at_ < slowest->progress_at_) slowest = account;
    if (largest == nullptr || account->bytes_ > largest->bytes_) largest = account;
  }
  if (slowest != nullptr && slowest->progress_at_ + stalled_after <= now) return slowest;
  return largest != nullptr && largest->bytes_ > larger_than ? largest : nullptr;
}

std::size_t UnreadAnswers::bytes_at(const std::string& address) const {
  const auto found = addresses_.find(address);
  return found == addresses_.end() ? 0 : found->second.bytes;
}

void UnreadAnswers::set(Account& account, std::size_t bytes) {
  if (account.bytes_ == bytes) return;
  Address& address = addresses_[account.address_];
  address.bytes += bytes - account.bytes_;
  bytes_ += bytes - account.bytes_;
  account.bytes_ = bytes;
  if (bytes > 0) {
    address.accounts.insert(&account);
  } else if (address.accounts.erase(&account); address.accounts.empty()) {
    addresses_.erase(account.address_);
  }
}

}  // namespace tilebout::server::net
