#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/base/address_limits.hpp"

namespace tilebout::server::net {

// Bounds the memory of all that waits for clients to read it, for each address and in all. When
// room is short, a connection that has stopped reading is closed, or else one that holds several
// times what is asked for. Thread-safe.
class UnreadAnswers {
 public:
  static constexpr std::size_t max_bytes = 256 << 20;
  static constexpr std::size_t max_bytes_per_address = 6 << 20;

  // Large answers leave this much of an address's room to the small ones.
  static constexpr std::size_t kept_for_small_answers = 2 << 20;
  static constexpr std::size_t largest_small_answer = 256 << 10;

  static constexpr std::chrono::seconds stalled_after{2};

  // One connection's part. `close` may be called on any thread, under any lock, so it only posts.
  class Account {
   public:
    Account(UnreadAnswers& all, const Origin& origin, std::function<void()> close);
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;
    ~Account() { release(); }

    // In place of what it held. False, and no change, if there is no room.
    [[nodiscard]] bool hold(std::size_t bytes, Instant now);
    void note_progress(Instant at);
    void release();

   private:
    friend UnreadAnswers;

    UnreadAnswers& all_;
    const std::string address_;
    const bool exempt_;
    const std::function<void()> close_;
    std::size_t bytes_ = 0;
    Instant progress_at_;
  };

  // Both outlive this, and this outlives its accounts.
  UnreadAnswers(const AddressLimits& limits, Metrics& metrics)
      : limits_(limits), metrics_(metrics) {}

 private:
  struct Address {
    std::size_t bytes = 0;
    std::set<Account*> accounts;
  };

  [[nodiscard]] bool make_room(const Account& requester, std::size_t bytes, Instant now,
                               std::vector<std::function<void()>>& closings);
  [[nodiscard]] static Account* victim_at(const Address& address, const Account& requester,
                                          std::size_t larger_than, Instant now);
  [[nodiscard]] std::size_t bytes_at(const std::string& address) const;
  void set(Account& account, std::size_t bytes);

  const AddressLimits& limits_;
  Metrics& metrics_;
  std::mutex mutex_;
  std::unordered_map<std::string, Address> addresses_;
  std::size_t bytes_ = 0;
};

}  // namespace tilebout::server::net
