#pragma once

#include <string>
#include <string_view>

namespace tilebout::bots {

// The bytes of networks/NAME.zst, which the build puts into the library. Not public.
[[nodiscard]] std::string_view embedded_network(std::string_view name);

// Bytes that change when any network does.
[[nodiscard]] std::string network_checksums();

}  // namespace tilebout::bots
