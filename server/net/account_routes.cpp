#include "server/net/account_routes.hpp"

#include <map>

#include "proto/text.hpp"
#include "server/net/api.hpp"

namespace tilebout::server::net {
namespace {

using RespondToCall = std::function<void(HttpReply)>;

unsigned status_for(v1::ErrorCode code) {
  switch (code) {
    case v1::ERROR_CODE_BAD_TOKEN: return 401;
    case v1::ERROR_CODE_BANNED:
    case v1::ERROR_CODE_NOT_ALLOWED: return 403;
    case v1::ERROR_CODE_NOT_FOUND: return 404;
    case v1::ERROR_CODE_RATE_LIMITED: return 429;
    case v1::ERROR_CODE_UNAVAILABLE: return 503;
    default: return 400;
  }
}

std::string bearer_token_in(std::string_view authorization) {
  constexpr std::string_view scheme = "bearer ";
  if (!wire::lower_case(authorization).starts_with(scheme)) return {};
  return std::string{wire::trimmed(authorization.substr(scheme.size()))};
}

// Nothing if the call has been refused.
template <class Request>
std::optional<Request> request_in(const AccountCall& call, const RespondToCall& respond) {
  Request request;
  const auto bad = wire::from_json(call.body, wire::UnknownKeys::refuse, request);
  if (!bad) return request;
  respond(failure(400, make_error(v1::ERROR_CODE_BAD_MESSAGE, bad->cause)));
  return std::nullopt;
}

}  // namespace

bool asks_about_the_server(const Target& target) {
  return target.segments == std::vector<std::string>{"api", "v1", "server"};
}

HttpReply server_info_reply(const Settings& settings, bool needs_invitation, bool is_invited) {
  v1::ServerInfo info;
  info.set_name(settings.server_name);
  info.set_notice(settings.notice);
  info.set_needs_invitation(needs_invitation);
  info.set_is_invited(is_invited);
  info.set_version(settings.version);
  return found(info);
}

std::optional<AccountRoute> account_route_of(const Target& target) {
  static const std::map<std::vector<std::string>, AccountRoute> routes{
      {{"api", "v1", "account"}, AccountRoute::data},
      {{"api", "v1", "account", "token"}, AccountRoute::token},
      {{"api", "v1", "account", "deletion"}, AccountRoute::deletion},
      {{"api", "v1", "account", "code"}, AccountRoute::code},
      {{"api", "v1", "sign-in"}, AccountRoute::sign_in}};
  const auto route = routes.find(target.segments);
  return route == routes.end() ? std::nullopt : std::optional{route->second};
}

bool changes_an_account(const Target& target) {
  return account_route_of(target).value_or(AccountRoute::data) != AccountRoute::data;
}

void serve(const AccountCall& call, const Origin& origin, Instant now,
           const AccountService& service, const RespondToCall& respond) {
  const AccountService::Caller caller{bearer_token_in(call.authorization), origin, now};
  const auto reply = [respond]<class Message>(const Result<Message, v1::Error>& result) {
    respond(result ? found(*result) : failure(status_for(result.error().code()), result.error()));
  };
  switch (call.route) {
    case AccountRoute::data: return service.describe(caller, reply);
    case AccountRoute::code: return service.make_code(caller, reply);
    case AccountRoute::token:
      if (const auto request = request_in<v1::NewTokenRequest>(call, respond))
        service.replace_token(caller, *request, reply);
      return;
    case AccountRoute::deletion:
      if (const auto request = request_in<v1::DeletionRequest>(call, respond))
        service.delete_account(caller, *request, reply);
      return;
    case AccountRoute::sign_in:
      if (const auto request = request_in<v1::SignInRequest>(call, respond))
        service.sign_in(caller, *request, reply);
      return;
  }
}

}  // namespace tilebout::server::net
