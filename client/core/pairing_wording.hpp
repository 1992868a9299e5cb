#pragma once

#include <optional>
#include <string>

#include "tilebout/v1/tournament.pb.h"

// A tournament's pairings in words. Whatever came from a server is made printable.
namespace tilebout::client {

[[nodiscard]] bool has_ended(const v1::Pairing& pairing);

// As in "ada - bob", or one name for a bye.
[[nodiscard]] std::string players_of(const v1::Pairing& pairing);

// As in "bob wins 2-1", "ada wins by forfeit" or "being played".
[[nodiscard]] std::string outcome_of(const v1::Pairing& pairing);

// With a space between two.
[[nodiscard]] std::string match_ids_of(const v1::Pairing& pairing);

}  // namespace tilebout::client
