#pragma once

#include <functional>
#include <string>

#include "server/core/runtime/context.hpp"

namespace tilebout::server {

struct Identity {
  Account account;
  std::string token;
};

// Finds out who a Hello is from: a guest, a new name, or the holder of a token. Thread-safe.
class Authenticator {
 public:
  using Answer = std::function<void(Result<Identity, v1::Error>)>;

  Authenticator(Context context, std::string secret);

  // Calls `answer` once: at once, or later on any thread.
  void identify(const v1::Hello& hello, const Origin& origin, Instant now, Answer answer) const;

  // The same for a token alone.
  void recognise(const std::string& token, const Origin& origin, Instant now,
                 const Answer& answer) const;

  // For a named player's token that may well be unknown, which then counts against nobody.
  void look_up(const std::string& token, const Origin& origin, Answer answer,
               std::function<void()> if_unknown) const;

  [[nodiscard]] const std::string& secret() const { return secret_; }

  // Whether a client's key, which makes a request safe to repeat, has a fit length.
  [[nodiscard]] static bool is_key(std::string_view key) {
    return key.size() >= 32 && key.size() <= 128;
  }

 private:
  void take_name(const v1::Hello& hello, const Origin& origin, Instant now, Answer answer) const;
  void enrol(const v1::Hello& hello, const std::string& token, const Origin& origin, Instant now,
             Answer answer) const;
  [[nodiscard]] Answer after_taking_over(const v1::Hello& hello, const Origin& origin, Instant now,
                                         Answer answer) const;
  [[nodiscard]] v1::Error wrong_token(const Origin& origin, Instant now) const;

  Context context_;
  std::string secret_;
};

}  // namespace tilebout::server
