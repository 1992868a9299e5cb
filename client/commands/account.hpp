#pragma once

#include <filesystem>
#include <string>

#include "client/commands/commands.hpp"
#include "tilebout/v1/account.pb.h"

// `tilebout account`. Of the MatchFlags they use the server, the name and the token file. All throw
// client::Failure.
namespace tilebout::commands::account {

// A named player whose token is on this computer.
struct Owner {
  client::Address server;
  std::filesystem::path token_file;
  std::string token;

  [[nodiscard]] static Owner of(const MatchFlags& flags);
  [[nodiscard]] v1::AccountData fetch_data() const;
};

void export_to(const MatchFlags& flags, const std::filesystem::path& folder);
void replace_token(const MatchFlags& flags);

// Unless it is `confirmed`, it asks for the name on standard input.
void remove(const MatchFlags& flags, bool confirmed);

void show_code(const MatchFlags& flags);

// From a code or its link.
void sign_in(const MatchFlags& flags, const std::string& typed);

}  // namespace tilebout::commands::account
