#include "server/net/invitation.hpp"

#include "engine/chance.hpp"
#include "proto/text.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/messages.hpp"
#include "server/net/account_routes.hpp"
#include "server/net/route_query.hpp"

namespace tilebout::server::net {
namespace {

std::string_view invitation_cookie_in(std::string_view cookies) {
  while (!cookies.empty()) {
    std::string_view cookie = take_until(cookies, ';');
    if (wire::trimmed(take_until(cookie, '=')) == "tilebout_invitation") return cookie;
  }
  return {};
}

}  // namespace

// By their hashes, so that the time taken tells nothing of the code.
bool is_invited(const HttpRequest& request, const Target& target, const std::string& code) {
  if (code.empty()) return true;
  const auto is_right = [due = sha256(codes::tidy(code))](std::string_view offered) {
    return sha256(codes::tidy(offered)) == due;
  };
  return is_right(request["Tilebout-Invitation"]) ||
         is_right(invitation_cookie_in(request["Cookie"])) ||
         is_right(value_of(target.query, "invitation").value_or(""));
}

bool needs_invitation(const Target& target) {
  if (target.segments.empty() || asks_about_the_server(target)) return false;
  return target.segments.front() == "ws" || target.segments.front() == "api";
}

HttpReply not_invited() {
  return failure(403,
                 not_allowed("this server lets in only those who have its invitation code: "
                             "give it with --invitation, or in the header Tilebout-Invitation"));
}

}  // namespace tilebout::server::net
