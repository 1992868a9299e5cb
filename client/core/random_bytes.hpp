#pragma once

#include <openssl/rand.h>

#include <string>

#include "client/core/failure.hpp"

namespace tilebout::client {

// Nobody can predict them. Throws Failure. Not public.
[[nodiscard]] inline std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) != 1) {
    throw Failure{"the system gives no random bytes"};
  }
  return bytes;
}

}  // namespace tilebout::client
