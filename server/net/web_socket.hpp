#pragma once

#include <memory>

#include "server/net/http_response.hpp"
#include "server/net/site.hpp"
#include "server/net/transport.hpp"

namespace tilebout::server::net {

inline constexpr std::size_t max_message_bytes = 4 * 1024;

// Accepts the upgrade, and joins the socket to a new Session. It stays on the calling I/O thread.
void serve_web_socket(Transport::Released transport, const HttpRequest& request,
                      const Origin& origin, Admission admission, std::shared_ptr<Site> site);

}  // namespace tilebout::server::net
