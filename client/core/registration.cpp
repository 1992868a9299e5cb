#include "client/core/registration.hpp"

#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "client/core/random_bytes.hpp"
#include "client/core/token_file.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr std::size_t key_bytes = 32;
constexpr std::size_t longest_valid_name = 20;

}  // namespace

// The name is part of the path, since one token file may be tried with several.
RegistrationKey::RegistrationKey(const std::filesystem::path& token_file, std::string_view name)
    : path_(token_file.string() + ".registration-" +
            as_file_name(name.substr(0, longest_valid_name + 1))) {}

std::string RegistrationKey::load_or_make() const {
  for (;;) {
    std::string key = wire::to_hex(random_bytes(key_bytes));
    if (create_private(path_, key + "\n")) return key;
    try {
      key = wire::trimmed(read_text(path_));
    } catch (const Failure&) {
      if (is_stored()) throw;
      continue;  // Another program has just finished with it.
    }
    if (wire::from_hex(key).size() == key_bytes) return key;
    throw Failure{path_.string() + " holds no registration key: delete it, and try again"};
  }
}

bool RegistrationKey::is_stored() const {
  std::error_code ignored;
  return exists(std::filesystem::symlink_status(path_, ignored));
}

void RegistrationKey::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace tilebout::client
