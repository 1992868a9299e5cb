#include "client/core/guest_files.hpp"

#include "client/core/failure.hpp"
#include "client/core/token_file.hpp"

namespace tilebout::client {
namespace {

constexpr const char* guest_token_file = "guest";
constexpr const char* guest_run_file = "guest-run";
constexpr const char* invitation_file = "invitation";

std::filesystem::path guest_file(const Address& server, const char* name) {
  return usual_token_path(server, name).replace_extension();
}

std::string word_in_guest_file(const Address& server, const char* name) {
  try {
    return load_token(guest_file(server, name));
  } catch (const Failure&) {
    return {};  // A named player, and a table of records, can do without it.
  }
}

}  // namespace

std::filesystem::path guest_token_path(const Address& server) {
  return guest_file(server, guest_token_file);
}

std::string load_guest_token(const Address& server) {
  return word_in_guest_file(server, guest_token_file);
}

std::string load_guest_run(const Address& server) {
  return word_in_guest_file(server, guest_run_file);
}

void save_guest_run(const Address& server, const std::string& run_id) {
  save_token(guest_file(server, guest_run_file), run_id);
}

std::string load_invitation(const Address& server) {
  return word_in_guest_file(server, invitation_file);
}

void save_invitation(const Address& server, const std::string& code) {
  save_token(guest_file(server, invitation_file), code);
}

}  // namespace tilebout::client
