#pragma once

#include <string>

#include "server/net/http_response.hpp"
#include "server/net/target.hpp"

// For a server that lets in only those who have its code.
namespace tilebout::server::net {

// The code may be in the header Tilebout-Invitation, the cookie tilebout_invitation or the
// parameter `invitation`. Letter case and punctuation do not matter. True if `code` is empty.
[[nodiscard]] bool is_invited(const HttpRequest& request, const Target& target,
                              const std::string& code);

// The page's own files need none, so that it can ask for the code.
[[nodiscard]] bool needs_invitation(const Target& target);

[[nodiscard]] HttpReply not_invited();

}  // namespace tilebout::server::net
