#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "client/core/address.hpp"

// A named player's token, alone in a file of mode 0600. All of these throw Failure.
namespace tilebout::client {

// No name or host can reach outside the folder, and no two share a file.
[[nodiscard]] std::string as_file_name(std::string_view text);

// One file for each server and name, so that a person and their bots can share a computer.
[[nodiscard]] std::filesystem::path usual_token_path(const Address& server, std::string_view name);

// Empty if there is no such file.
[[nodiscard]] std::string load_token(const std::filesystem::path& path);

void save_token(const std::filesystem::path& path, std::string_view token);

// To be called before registering: a name whose token cannot be saved is lost for good.
void check_token_can_be_saved(const std::filesystem::path& path);

}  // namespace tilebout::client
