#pragma once

#include <string_view>

namespace tilebout::bots {

// The bytes of networks/NAME.zst, which the build puts into the library. Not public.
[[nodiscard]] std::string_view embedded_network(std::string_view name);

}  // namespace tilebout::bots
