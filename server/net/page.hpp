#pragma once

#include <optional>
#include <string_view>

#include "server/net/route.hpp"

namespace tilebout::server::net {

// Sent with every answer. The page may load its own files and talk to its own server, and no more.
inline constexpr std::string_view content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types service-worker";

// Nothing if the browser client has no such file. Two files are not served as they are embedded:
// index.html names the page's version, and service-worker.js holds a copy of the whole page.
[[nodiscard]] std::optional<HttpReply> page_file(std::string_view path);

}  // namespace tilebout::server::net
