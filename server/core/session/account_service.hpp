#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "server/core/session/authenticator.hpp"
#include "tilebout/v1/account.pb.h"

namespace tilebout::server {

// What a named player can do with their own account. account.proto describes each call. Each
// answers once: at once, or later on any thread. Thread-safe, and it outlives its answers.
class AccountService {
 public:
  static constexpr std::chrono::minutes life_of_a_code{10};
  static constexpr std::size_t code_length = 12;

  template <class Message>
  using Answer = std::function<void(Result<Message, v1::Error>)>;

  struct Caller {
    std::string token;
    Origin origin;
    Instant now;
  };

  AccountService(const Context& context, const Authenticator& authenticator)
      : context_(context), authenticator_(authenticator) {}

  void describe(const Caller& caller, const Answer<v1::AccountData>& answer) const;
  void replace_token(const Caller& caller, const v1::NewTokenRequest& request,
                     const Answer<v1::Credentials>& answer) const;
  void delete_account(const Caller& caller, const v1::DeletionRequest& request,
                      const Answer<v1::Player>& answer) const;
  void make_code(const Caller& caller, const Answer<v1::SignInCode>& answer) const;

  // The caller has no token yet.
  void sign_in(const Caller& caller, const v1::SignInRequest& request,
               const Answer<v1::Credentials>& answer) const;

 private:
  using Refuse = std::function<void(v1::Error)>;
  using WithAccount = std::function<void(const Account&)>;

  void identify(const Caller& caller, const Refuse& refuse, const WithAccount& then) const;

  // The same, for a call that writes.
  void permit_change(const Caller& caller, const Refuse& refuse, const WithAccount& then) const;
  void delete_in_parts(const Account& account, const Answer<v1::Player>& answer) const;

  const Context& context_;
  const Authenticator& authenticator_;
};

}  // namespace tilebout::server
