#pragma once

#include <cstddef>
#include <string_view>

#include "tilebout/v1/http.pb.h"

namespace tilebout::server::net {

inline constexpr std::size_t longest_qr_text = 300;

// The text has 1 to `longest_qr_text` bytes.
[[nodiscard]] v1::QrCode qr_code_of(std::string_view text);

}  // namespace tilebout::server::net
