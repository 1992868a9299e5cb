#pragma once

#include <string>
#include <string_view>

namespace tilebout::server::net::openapi {

inline constexpr std::string_view own_path = "/api/v1/openapi.json";

// The OpenAPI description of the public port, as JSON. The first call makes it, with that call's
// version. Any thread may call.
[[nodiscard]] const std::string& document(std::string_view server_version);

}  // namespace tilebout::server::net::openapi
