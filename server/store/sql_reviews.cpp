#include "server/store/sql_reviews.hpp"

namespace tilebout::server::sql {
namespace {

// More parts than the nodes of a cluster add at one moment.
constexpr int parts_added_at_once = 64;

}  // namespace

std::string SqlReviews::parts(std::string_view key) {
  std::string joined;
  const auto rows = db_.query("SELECT bytes FROM review_parts WHERE review = ? ORDER BY part", key);
  while (rows->next()) joined += rows->bytes(0);
  return joined;
}

std::optional<ReviewClaim> SqlReviews::claim_to(std::string_view key) {
  const auto rows = db_.query(
      "SELECT holder, held_until, moves_done, moves FROM review_claims WHERE review = ?", key);
  if (!rows->next()) return std::nullopt;
  return ReviewClaim{rows->integer(0), WallTime{std::chrono::milliseconds{rows->integer(1)}},
                     static_cast<std::uint32_t>(rows->integer(2)),
                     static_cast<std::uint32_t>(rows->integer(3))};
}

void SqlReviews::claim(std::string_view key, const ReviewClaim& claim, WallTime now) {
  db_.run(
      "INSERT INTO review_claims VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (review)"
      " DO UPDATE SET holder = ?2, held_until = ?3, moves_done = ?4, moves = ?5"
      " WHERE review_claims.holder = ?2 OR review_claims.held_until <= ?6",
      key, claim.holder, claim.until, claim.moves_done, claim.moves, now);
}

void SqlReviews::release(std::string_view key, std::int64_t holder) {
  db_.run("DELETE FROM review_claims WHERE review = ? AND holder = ?", key, holder);
}

void SqlReviews::renew(std::int64_t holder, WallTime until) {
  db_.run("UPDATE review_claims SET held_until = ? WHERE holder = ?", until, holder);
}

void SqlReviews::delete_claims_before(WallTime time) {
  db_.run("DELETE FROM review_claims WHERE held_until < ?", time);
}

// Each new part deletes one old part of its own, so that two nodes do not wait for the same row.
// The second condition is for those that a gap in the numbers has left behind.
void SqlReviews::add_part(std::string_view key, int part, std::string_view bytes, int kept) {
  db_.run("DELETE FROM review_parts WHERE review = ? AND part = ?", key, part);
  db_.run("INSERT INTO review_parts (review, part, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
          key, part, Blob{bytes});
  db_.run(
      "DELETE FROM review_parts"
      " WHERE number = (SELECT number - ?3 FROM review_parts WHERE review = ?1 AND part = ?2)",
      key, part, kept);
  db_.run("DELETE FROM review_parts WHERE number < (SELECT max(number) - ? FROM review_parts)",
          kept + parts_added_at_once);
}

}  // namespace tilebout::server::sql
