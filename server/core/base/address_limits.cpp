#include "server/core/base/address_limits.hpp"

#include <algorithm>

namespace tilebout::server {
namespace {

using namespace std::chrono_literals;

struct LimitedRate {
  Limit limit;
  Rate rate;
};

// In the order of Allowance. Each burst fits a class of 40 with room to spare.
constexpr std::array<LimitedRate, kinds_of_allowance> allowances{{
    {Limit::new_names, {60s, 120}},
    {Limit::wrong_tokens, {1s, 60}},
    {Limit::wrong_codes, {2s, 60}},
    {Limit::http_requests, {10ms, 3'000}},
    {Limit::run_lookups, {20ms, 2'000}},
    {Limit::new_runs, {100ms, 1'200}},
    {Limit::new_runners, {10s, 300}},
    {Limit::new_tournaments, {60s, 60}},
    {Limit::tournament_entries, {5s, 300}},
    {Limit::new_reviews, {2s, 300}},
    {Limit::account_changes, {2s, 120}},
}};

// In the order of Work. Each keeps an address to a small part of one core.
constexpr std::array<LimitedRate, 3> paces{{
    {Limit::connection_pace, {500us, 400}},
    {Limit::answer_pace, {500us, 300}},
    {Limit::message_pace, {1ms, 300}},
}};

struct Share {
  Limit limit;
  int times_the_limit;
};

// In the order of Holding. A browser opens six connections to load a page.
constexpr std::array<Share, 2> holdings{{
    {Limit::http_connections_per_address, 2},
    {Limit::connections_per_address, 1},
}};

constexpr auto sweep_interval = 60s;

}  // namespace

AddressLimits::AddressLimits(int max_per_address, Metrics& metrics)
    : max_per_address_(max_per_address), metrics_(metrics) {}

Claim AddressLimits::claim(const Origin& origin, Holding holding, Instant now) {
  // Not null, and owns nothing.
  if (exempt(origin)) return {Claim{}, this};

  const auto kind = static_cast<std::size_t>(holding);
  const std::scoped_lock lock{mutex_};
  int& held = use_of(origin.address, now).held.at(kind);
  if (held >= max_per_address_ * holdings.at(kind).times_the_limit) {
    metrics_.limit_hit(holdings.at(kind).limit);
    return nullptr;
  }
  ++held;
  return {&held, [this](int* count) {
            const std::scoped_lock release{mutex_};
            --*count;
          }};
}

Duration AddressLimits::spend(const Origin& origin, Allowance allowance, Instant now) {
  return wait_for(origin, allowance, true, now);
}

Duration AddressLimits::peek(const Origin& origin, Allowance allowance, Instant now) {
  return wait_for(origin, allowance, false, now);
}

Duration AddressLimits::pace(const Origin& origin, Work work, int units, Instant now) {
  if (exempt(origin)) return {};
  const auto kind = static_cast<std::size_t>(work);
  const auto& [limit, rate] = paces.at(kind);
  const std::scoped_lock lock{mutex_};
  const Duration pause =
      use_of(origin.address, now).paces.at(kind).borrow(rate, units, longest_pause, now);
  if (pause > Duration{}) metrics_.limit_hit(limit);
  if (pause < longest_pause) return pause;

  // Those who are held for the longest must not all go on at the same moment.
  constexpr int slots = 257;
  last_slot_ = (last_slot_ + 100) % slots;
  return pause - pause / 2 * last_slot_ / slots;
}

std::size_t AddressLimits::addresses() const {
  const std::scoped_lock lock{mutex_};
  return uses_.size();
}

bool AddressLimits::exempt(const Origin& origin) const {
  return max_per_address_ == 0 || origin.trusted;
}

Duration AddressLimits::wait_for(const Origin& origin, Allowance allowance, bool take,
                                 Instant now) {
  if (exempt(origin)) return {};
  const auto kind = static_cast<std::size_t>(allowance);
  const auto& [limit, rate] = allowances.at(kind);
  const std::scoped_lock lock{mutex_};
  TokenBucket& bucket = use_of(origin.address, now).buckets.at(kind);
  const Duration wait = bucket.wait(rate, now);
  if (wait > Duration{}) metrics_.limit_hit(limit);
  if (take) bucket.take(rate, now);
  return wait;
}

AddressLimits::Use& AddressLimits::use_of(const std::string& address, Instant now) {
  const bool crowded = uses_.size() >= max_addresses;
  if (crowded || now >= next_sweep_) {
    next_sweep_ = now + sweep_interval;
    std::erase_if(uses_, [&](const auto& entry) {
      const auto full = [&](const TokenBucket& bucket) { return bucket.full(now); };
      return entry.second.held == Use{}.held &&
             (crowded || (std::ranges::all_of(entry.second.buckets, full) &&
                          std::ranges::all_of(entry.second.paces, full)));
    });
  }
  return uses_[address];
}

}  // namespace tilebout::server
