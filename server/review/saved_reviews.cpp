#include "server/review/saved_reviews.hpp"

#include "engine/chance.hpp"

namespace tilebout::server::reviews {
namespace {

constexpr std::size_t digest_bytes = 32;

// Nothing unless all the parts are there.
std::optional<std::string> saved_bytes(ReviewReader& reader, std::string_view key) {
  std::string bytes = reader.parts(key);
  const std::string digest = bytes.substr(0, digest_bytes);
  bytes.erase(0, digest_bytes);
  if (digest != sha256(bytes)) return std::nullopt;
  return bytes;
}

}  // namespace

std::vector<std::string> parts_of(const v1::Review& review) {
  std::string bytes = review.SerializeAsString();
  bytes.insert(0, sha256(bytes));
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < bytes.size(); at += part_bytes) {
    parts.push_back(bytes.substr(at, part_bytes));
  }
  return parts;
}

std::optional<v1::Review> saved_review(ReviewReader& reader, std::string_view key) {
  const std::optional<std::string> bytes = saved_bytes(reader, key);
  v1::Review review;
  if (!bytes || !review.ParseFromString(*bytes)) return std::nullopt;
  return review;
}

std::optional<ReviewClaim> try_to_claim(ReviewStore& store, std::string_view key,
                                        const ReviewClaim& wanted, WallTime now) {
  // Reading first leaves the row unlocked for its holder.
  std::optional<ReviewClaim> standing = store.claim_to(key);
  if (standing && standing->until > now) return standing;
  store.delete_claims_before(now - std::chrono::hours{1});
  store.claim(key, wanted, now);
  if (!saved_bytes(store, key)) return store.claim_to(key);
  store.release(key, wanted.holder);
  return std::nullopt;
}

}  // namespace tilebout::server::reviews
