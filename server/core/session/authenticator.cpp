#include "server/core/session/authenticator.hpp"

#include <spdlog/spdlog.h>

#include "server/core/base/names.hpp"
#include "server/core/base/tokens.hpp"
#include "server/core/storage/runs/run_transactions.hpp"

namespace tilebout::server {
namespace {

struct Enrolment {
  std::optional<PlayerId> player;
  std::optional<WallTime> shut_out_until;
};

// The lobby would refuse the newcomer too, but only once they had taken the name.
Enrolment enrol_in(Store& store, const Identity& identity, const Origin& origin, WallTime now) {
  for (const std::string& subject :
       {ShutOut::of_address(origin.address), ShutOut::of_newcomers_at(origin.address)}) {
    const std::optional<WallTime> until = store.accounts().shut_out_until(subject);
    if (until > now) return {.shut_out_until = until};
  }
  const Account& account = identity.account;
  return {store.add_player(account.name, token_hash(identity.token), account.bot, now)};
}

// A commit that reported failure may still have stored the name, with a token that nobody has.
Write taking_back(const std::string& token) {
  return {[hash = token_hash(token)](Store& store) { store.take_back_player(hash); },
          [](bool /*always*/) {}};
}

}  // namespace

Authenticator::Authenticator(Context context, std::string secret)
    : context_(context), secret_(std::move(secret)) {}

void Authenticator::identify(const v1::Hello& hello, const Origin& origin, Instant now,
                             Answer answer) const {
  if (hello.has_guest_token()) answer = after_taking_over(hello, origin, now, std::move(answer));
  if (!hello.token().empty()) return recognise(hello.token(), origin, now, answer);
  if (!hello.name().empty()) return take_name(hello, origin, now, std::move(answer));
  const std::string random = context_.runtime.random_bytes(token_random_bytes);
  recognise(guest_token(secret_, random, hello.bot()), origin, now, answer);
}

// A token is looked up even when its address has sent too many wrong ones, so that one broken
// program cannot lock out its neighbours. Tokens are too long to guess.
void Authenticator::recognise(const std::string& token, const Origin& origin, Instant now,
                              const Answer& answer) const {
  if (auto guest = guest_with_token(secret_, token)) return answer(Identity{*guest, token});
  if (!looks_like_named_token(token)) return answer(wrong_token(origin, now));

  look_up(token, origin, answer, [this, origin, now, answer] { answer(wrong_token(origin, now)); });
}

void Authenticator::look_up(const std::string& token, const Origin& origin, Answer answer,
                            std::function<void()> if_unknown) const {
  context_.storage.read(
      Requester::for_login(origin.address),
      [hash = token_hash(token)](StoreReader& reader) { return reader.account_with_token(hash); },
      [token, answer = std::move(answer), if_unknown = std::move(if_unknown)](auto found) {
        if (!found) return answer(storage_down());
        if (!*found) return if_unknown();
        if ((*found)->banned) return answer(banned_error());
        answer(Identity{std::move(**found), token});
      });
}

// With a key, a second try is a login, and so spends nothing of the address's new names.
void Authenticator::take_name(const v1::Hello& hello, const Origin& origin, Instant now,
                              Answer answer) const {
  if (auto fault = fault_in_name(hello.name()))
    return answer(make_error(v1::ERROR_CODE_BAD_NAME, std::move(*fault)));
  const std::string& key = hello.registration_key();
  if (key.empty()) {
    const std::string token = named_token(context_.runtime.random_bytes(token_random_bytes));
    return enrol(hello, token, origin, now, std::move(answer));
  }
  if (!is_key(key)) {
    return answer(
        make_error(v1::ERROR_CODE_BAD_MESSAGE, "a registration key has 32 to 128 characters"));
  }
  const std::string token = named_token(token_bytes_for(secret_, hello.name(), key));
  look_up(token, origin, answer,
          [this, hello, token, origin, now, answer] { enrol(hello, token, origin, now, answer); });
}

void Authenticator::enrol(const v1::Hello& hello, const std::string& token, const Origin& origin,
                          Instant now, Answer answer) const {
  const auto& filter = context_.settings.name_filter;
  if (auto refusal = filter ? filter->refusal_of_name(hello.name()) : std::nullopt) {
    return answer(make_error(v1::ERROR_CODE_BAD_NAME, std::move(*refusal)));
  }
  if (context_.storage.failing()) return answer(storage_down());
  if (const auto wait = context_.limits.spend(origin, Allowance::new_name, now);
      wait > Duration{}) {
    return answer(
        make_error(v1::ERROR_CODE_RATE_LIMITED, "too many new names from your address", wait));
  }

  const Identity identity{{.name = hello.name(), .bot = hello.bot()}, token};
  const bool repeatable = !hello.registration_key().empty();
  context_.storage.write(
      Patience::brief,
      [identity, origin, at = context_.runtime.wall_time()](Store& store) {
        return enrol_in(store, identity, origin, at);
      },
      [this, identity, repeatable, answer = std::move(answer)](auto added) {
        if (!added) {
          if (!repeatable) context_.storage.submit(taking_back(identity.token));
          return answer(storage_down());
        }
        if (added->shut_out_until)
          return answer(shut_out_error(*added->shut_out_until, context_.runtime.wall_time()));
        if (!added->player) {
          return answer(make_error(v1::ERROR_CODE_NAME_TAKEN,
                                   "the name " + identity.account.name + " is taken"));
        }
        Identity enrolled = identity;
        enrolled.account.id = *added->player;
        spdlog::info("player {} registered", enrolled.account.name);
        answer(std::move(enrolled));
      });
}

// A bot's records do not become a person's, nor the other way round. A hello that cannot be said
// again is welcomed even if this fails, since its token would otherwise be lost.
Authenticator::Answer Authenticator::after_taking_over(const v1::Hello& hello, const Origin& origin,
                                                       Instant now, Answer answer) const {
  const std::optional<Account> guest = guest_with_token(secret_, hello.guest_token());
  const bool repeatable = !hello.token().empty() || !hello.registration_key().empty();
  return [this, guest, repeatable, origin, now,
          answer = std::move(answer)](const Result<Identity, v1::Error>& who) {
    if (!who || !guest || !is_named(who->account.id) || who->account.bot != guest->bot) {
      return answer(who);
    }
    const Duration wait = context_.limits.spend(origin, Allowance::run_lookup, now);
    if (wait > Duration{} && repeatable) {
      return answer(make_error(v1::ERROR_CODE_RATE_LIMITED,
                               "too many guests' runs are being taken over at your address", wait));
    }
    const auto take_over = [from = guest->id, to = who->account.id](Store& store) {
      run_transactions::take_over(store.runs(), from, to);
    };
    const auto done = [who, answer, repeatable](bool stored) {
      stored || !repeatable ? answer(who) : answer(storage_down());
    };
    context_.storage.submit(Write{take_over, done, Patience::brief});
  };
}

v1::Error Authenticator::wrong_token(const Origin& origin, Instant now) const {
  const Duration wait = context_.limits.spend(origin, Allowance::wrong_token, now);
  if (wait == Duration{}) {
    return make_error(v1::ERROR_CODE_BAD_TOKEN, "this server does not know that token");
  }
  return closing(
      make_error(v1::ERROR_CODE_RATE_LIMITED, "too many wrong tokens from your address", wait));
}

}  // namespace tilebout::server
