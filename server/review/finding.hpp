#pragma once

#include "engine/review/review.hpp"
#include "server/core/runtime/context.hpp"
#include "server/review/request.hpp"

namespace tilebout::server::reviews {

// What the database has on a subject.
struct Finding {
  Answer answer;

  // With the progress, if the review is not stored and its game is at hand. A key alone has none.
  std::shared_ptr<review::Reviewer> reviewer;
};

// For a query thread. Throws StoreError.
[[nodiscard]] Finding look_up(const Subject& subject, StoreReader& reader, const Context& context);

[[nodiscard]] v1::ReviewProgress progress_of(const ReviewClaim& claim);

}  // namespace tilebout::server::reviews
