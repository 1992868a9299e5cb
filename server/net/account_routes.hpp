#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "server/core/session/account_service.hpp"
#include "server/net/http_reply.hpp"
#include "server/net/target.hpp"

// The routes of account.proto.
namespace tilebout::server::net {

[[nodiscard]] bool asks_about_the_server(const Target& target);
[[nodiscard]] HttpReply server_info_reply(const Settings& settings, bool needs_invitation,
                                          bool is_invited);

// All but the first are POSTs.
enum class AccountRoute : std::uint8_t { data, token, deletion, code, sign_in };

[[nodiscard]] std::optional<AccountRoute> account_route_of(const Target& target);
[[nodiscard]] bool changes_an_account(const Target& target);

struct AccountCall {
  AccountRoute route;
  std::string authorization;  // The header's value.
  std::string body;
};

// Calls `respond` once, on any thread.
void serve(const AccountCall& call, const Origin& origin, Instant now,
           const AccountService& service, const std::function<void(HttpReply)>& respond);

}  // namespace tilebout::server::net
