#pragma once

#include <filesystem>
#include <string>

#include "client/core/address.hpp"

// What the config folder keeps for a server beside its names' tokens: the guest who plays runs
// there, and its invitation code. Not public.
namespace tilebout::client {

// No name's token has this path. Throws Failure if there is no config folder.
[[nodiscard]] std::filesystem::path guest_token_path(const Address& server);

// Each is empty if there is none, or if it cannot be read.
[[nodiscard]] std::string load_guest_token(const Address& server);
[[nodiscard]] std::string load_guest_run(const Address& server);
[[nodiscard]] std::string load_invitation(const Address& server);

// The id of a run stands for the guest when asking for records. Throws Failure.
void save_guest_run(const Address& server, const std::string& run_id);

// Each request to that server has it from then on. Throws Failure.
void save_invitation(const Address& server, const std::string& code);

}  // namespace tilebout::client
