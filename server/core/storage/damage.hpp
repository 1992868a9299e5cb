#pragma once

#include <optional>
#include <string>

#include "server/core/storage/store.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server {

// One match's rows make no sense, though the database works. The text is the cause.
class DamagedMatch : public StoreError {
 public:
  using StoreError::StoreError;
};

// What is wrong with a match's opening or result, if anything. Its log is not looked at.
[[nodiscard]] std::optional<std::string> damage_in(const StoredMatch& match);

// For a client who asks for that match.
[[nodiscard]] v1::Error damaged_match_error(const DamagedMatch& damage);

// The result of a match that was set aside: an abort that, unlike any other, has no seed.
[[nodiscard]] v1::Result set_aside_result();
[[nodiscard]] bool is_set_aside(const StoredMatch& match);

}  // namespace tilebout::server
