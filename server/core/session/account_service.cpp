#include "server/core/session/account_service.hpp"

#include <google/protobuf/util/time_util.h>
#include <spdlog/spdlog.h>

#include "proto/text.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/tokens.hpp"

namespace tilebout::server {
namespace {

// Moves wait for each part of a deletion.
constexpr int games_deleted_at_once = 20;

v1::Credentials credentials_of(const Account& account, const std::string& token) {
  v1::Credentials credentials;
  *credentials.mutable_player() = describe(account);
  credentials.set_token(token);
  return credentials;
}

auto giving_credentials(const AccountService::Answer<v1::Credentials>& answer) {
  return [answer](const Result<Identity, v1::Error>& who) {
    who ? answer(credentials_of(who->account, who->token)) : answer(who.error());
  };
}

v1::AccountData account_data_of(const Account& account, const AccountHistory& history) {
  v1::AccountData data;
  *data.mutable_player() = describe(account);
  *data.mutable_registered_at() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(
      history.registered_at.time_since_epoch().count());
  data.mutable_former_names()->Add(history.former_names.begin(), history.former_names.end());
  data.set_refuses_challenges(account.refuses_challenges);
  data.mutable_tournament_ids()->Add(history.tournament_ids.begin(), history.tournament_ids.end());
  return data;
}

v1::Error wrong_sign_in_code() {
  return make_error(v1::ERROR_CODE_NOT_FOUND,
                    "that code is wrong, has been used, or is over ten minutes old");
}

}  // namespace

void AccountService::describe(const Caller& caller, const Answer<v1::AccountData>& answer) const {
  identify(caller, answer, [this, caller, answer](const Account& account) {
    context_.storage.read(
        Requester::for_server("accounts of " + caller.origin.address),
        [account](StoreReader& reader) {
          return account_data_of(account, reader.accounts().history_of(account.id));
        },
        [answer](const std::optional<v1::AccountData>& data) {
          data ? answer(*data) : answer(storage_down());
        });
  });
}

// A repeat finds that the new token works already.
void AccountService::replace_token(const Caller& caller, const v1::NewTokenRequest& request,
                                   const Answer<v1::Credentials>& answer) const {
  if (!Authenticator::is_key(request.key())) {
    return answer(make_error(v1::ERROR_CODE_BAD_MESSAGE, "a key has 32 to 128 characters"));
  }
  const std::string token = replacement_token(authenticator_.secret(), caller.token, request.key());
  const auto replace = [this, caller, token, answer](const Account& account) {
    context_.storage.write(
        Patience::brief,
        [id = account.id, from = token_hash(caller.token), to = token_hash(token)](Store& store) {
          return store.accounts().replace_token(id, from, to);
        },
        [account, token, answer](std::optional<bool> replaced) {
          if (!replaced) return answer(storage_down());
          if (!*replaced)
            return answer(make_error(v1::ERROR_CODE_BAD_TOKEN, "this token is now void"));
          spdlog::info("player {} has replaced their token", account.name);
          answer(credentials_of(account, token));
        },
        Order::apart);
  };
  // The old token is also unknown if a twin of this request has replaced it meanwhile.
  const auto refuse = [this, caller, token, answer](const v1::Error& error) {
    if (error.code() != v1::ERROR_CODE_BAD_TOKEN) return answer(error);
    authenticator_.look_up(token, caller.origin, giving_credentials(answer),
                           [answer, error] { answer(error); });
  };
  authenticator_.look_up(
      token, caller.origin, giving_credentials(answer),
      [this, caller, refuse, replace] { permit_change(caller, refuse, replace); });
}

void AccountService::delete_account(const Caller& caller, const v1::DeletionRequest& request,
                                    const Answer<v1::Player>& answer) const {
  permit_change(caller, answer, [this, request, answer](const Account& account) {
    if (wire::lower_case(request.name()) == wire::lower_case(account.name))
      return delete_in_parts(account, answer);
    answer(make_error(v1::ERROR_CODE_BAD_NAME,
                      "to delete this account, give its name, which is " + account.name));
  });
}

void AccountService::make_code(const Caller& caller, const Answer<v1::SignInCode>& answer) const {
  permit_change(caller, answer, [this, caller, answer](const Account& account) {
    v1::SignInCode made;
    made.set_code(codes::from_random(context_.runtime.random_bytes(code_length)));
    made.set_expires_in_ms(std::chrono::milliseconds{life_of_a_code}.count());
    const std::string& secret = authenticator_.secret();
    const WallTime now = context_.runtime.wall_time();
    const StoredSignInCode row{account.id, sign_in_digest(secret, made.code()),
                               sealed_token(secret, made.code(), caller.token),
                               now + life_of_a_code};
    context_.storage.submit(
        Write{[row, now](Store& store) { store.accounts().save_sign_in_code(row, now); },
              [made, answer](bool stored) { stored ? answer(made) : answer(storage_down()); },
              Patience::brief});
  });
}

// Each try counts, right or wrong, since each is a write.
void AccountService::sign_in(const Caller& caller, const v1::SignInRequest& request,
                             const Answer<v1::Credentials>& answer) const {
  const std::string code = codes::tidy(request.code());
  if (code.size() != code_length) {
    return answer(
        make_error(v1::ERROR_CODE_BAD_MESSAGE, "a sign-in code has 12 letters and digits"));
  }
  const Duration wait = context_.limits.spend(caller.origin, Allowance::account_change, caller.now);
  if (wait > Duration{}) {
    return answer(
        make_error(v1::ERROR_CODE_RATE_LIMITED, "too many codes from your address", wait));
  }
  context_.storage.write(
      Patience::brief,
      [digest = sign_in_digest(authenticator_.secret(), code), now = context_.runtime.wall_time()](
          Store& store) { return store.accounts().take_sign_in_code(digest, now); },
      [this, caller, code, answer](const std::optional<std::optional<std::string>>& sealed) {
        if (!sealed) return answer(storage_down());
        if (!*sealed) return answer(wrong_sign_in_code());
        authenticator_.look_up(opened_token(authenticator_.secret(), code, **sealed), caller.origin,
                               giving_credentials(answer),
                               [answer] { answer(wrong_sign_in_code()); });
      });
}

void AccountService::identify(const Caller& caller, const Refuse& refuse,
                              const WithAccount& then) const {
  if (caller.token.empty()) {
    return refuse(make_error(v1::ERROR_CODE_BAD_TOKEN,
                             "this route needs the header Authorization: Bearer TOKEN"));
  }
  authenticator_.recognise(caller.token, caller.origin, caller.now,
                           [refuse, then](const Result<Identity, v1::Error>& who) {
                             if (!who) return refuse(who.error());
                             is_named(who->account.id)
                                 ? then(who->account)
                                 : refuse(not_allowed("a guest has no account"));
                           });
}

void AccountService::permit_change(const Caller& caller, const Refuse& refuse,
                                   const WithAccount& then) const {
  identify(caller, refuse, [this, caller, refuse, then](const Account& account) {
    const Duration wait =
        context_.limits.spend(caller.origin, Allowance::account_change, caller.now);
    if (wait == Duration{}) return then(account);
    refuse(make_error(v1::ERROR_CODE_RATE_LIMITED, "too many changes to accounts from your address",
                      wait));
  });
}

// It goes on if the caller has gone.
void AccountService::delete_in_parts(const Account& account,
                                     const Answer<v1::Player>& answer) const {
  context_.storage.write(
      Patience::brief,
      [id = account.id](Store& store) {
        return store.accounts().delete_part_of(id, games_deleted_at_once);
      },
      [this, account, answer](std::optional<bool> is_gone) {
        if (!is_gone) return answer(storage_down());
        if (!*is_gone) return delete_in_parts(account, answer);
        spdlog::info("a player has deleted their account");
        answer(server::describe(account));
      },
      Order::apart);
}

}  // namespace tilebout::server
