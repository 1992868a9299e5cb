#pragma once

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

// The rows of reviews, in either database.
class SqlReviews final : public ReviewStore {
 public:
  explicit SqlReviews(Connection& db) : db_(db) {}

  std::string parts(std::string_view key) override;
  std::optional<ReviewClaim> claim_to(std::string_view key) override;

  void claim(std::string_view key, const ReviewClaim& claim, WallTime now) override;
  void release(std::string_view key, std::int64_t holder) override;
  void renew(std::int64_t holder, WallTime until) override;
  void delete_claims_before(WallTime time) override;
  void add_part(std::string_view key, int part, std::string_view bytes, int kept) override;

 private:
  Connection& db_;
};

}  // namespace tilebout::server::sql
