#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilebout::client {

// The secret that makes taking a name safe to repeat: the same name and key give the same token.
// It is on the disk, beside the token's file, from before it is first sent until the token is
// saved. So whenever the program is killed, one of the two is there. Not public.
class RegistrationKey {
 public:
  RegistrationKey(const std::filesystem::path& token_file, std::string_view name);

  // The stored key, or else a new one, which is stored first. Programs that ask at the same time
  // get the same. Throws Failure.
  [[nodiscard]] std::string load_or_make() const;

  [[nodiscard]] bool is_stored() const;
  void remove() const;

 private:
  std::filesystem::path path_;
};

}  // namespace tilebout::client
