#pragma once

#include <memory>

#include "server/net/asio.hpp"
#include "server/net/site.hpp"

namespace tilebout::server::net {

inline constexpr std::uint32_t max_header_bytes = 16 * 1024;

// Only a file for review is a body of any use. Another small one is read, so that it can be refused
// in good form.
inline constexpr std::uint64_t max_body_bytes = 4 * 1024;

// Answers requests on a new socket until it closes or becomes a WebSocket.
void serve_http(Socket socket, Admission admission, std::shared_ptr<Site> site);

}  // namespace tilebout::server::net
