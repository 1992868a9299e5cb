#pragma once

#include <string_view>

namespace tilebout::server::net::openapi {

// A serialised FileDescriptorSet of proto/tilebout/v1/, with its comments, in which each file comes
// after those that it imports. cmake/embed-descriptors.cmake writes this function.
[[nodiscard]] std::string_view descriptor_set();

}  // namespace tilebout::server::net::openapi
