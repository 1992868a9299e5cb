#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/core/base/time.hpp"

namespace tilebout::server {

// One server's word that it has a review in its queue, so that no other computes the same.
struct ReviewClaim {
  std::int64_t holder = 0;  // Chosen at random by each server as it starts.
  WallTime until;
  std::uint32_t moves_done = 0;
  std::uint32_t moves = 0;
};

// The rows of reviews, each under a key that follows from its game. Any method may throw
// StoreError.
class ReviewReader {
 public:
  virtual ~ReviewReader() = default;

  // Those that are still kept, joined in their order.
  virtual std::string parts(std::string_view key) = 0;

  // Even one that has lapsed.
  virtual std::optional<ReviewClaim> claim_to(std::string_view key) = 0;
};

// It is used within a Store's transactions.
class ReviewStore : public ReviewReader {
 public:
  // Stores it, unless another holder's has not lapsed by `now`.
  virtual void claim(std::string_view key, const ReviewClaim& claim, WallTime now) = 0;
  virtual void release(std::string_view key, std::int64_t holder) = 0;

  // Extends all of one holder's claims.
  virtual void renew(std::int64_t holder, WallTime until) = 0;
  virtual void delete_claims_before(WallTime time) = 0;

  // Replaces a part of that number. Of all reviews' parts, about the newest `kept` stay.
  virtual void add_part(std::string_view key, int part, std::string_view bytes, int kept) = 0;
};

}  // namespace tilebout::server
