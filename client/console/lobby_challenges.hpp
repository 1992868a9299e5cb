#pragma once

#include <string>

#include "client/console/text_rows.hpp"
#include "tilebout/v1/server.pb.h"

// Challenges by name, in the lobby's words.
namespace tilebout::console {

// As in "bob challenges you", of the oldest that was received. Empty if there is none.
[[nodiscard]] std::string who_challenges(const v1::Status& status);

// As in "bob has declined your challenge." Empty if nobody has.
[[nodiscard]] std::string who_declined(const v1::Status& status);

// The oldest that was received, with all its rules. There must be one.
void add_challenge_received(TextRows& rows, const v1::Status& status, bool offline);

void add_challenge_sent(TextRows& rows, const v1::Status::Challenge& challenge, bool offline);

}  // namespace tilebout::console
