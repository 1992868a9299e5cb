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

 private:
  void recognise(const std::string& token, const Origin& origin, Instant now,
                 const Answer& answer) const;
  void take_name(const v1::Hello& hello, const Origin& origin, Instant now, Answer answer) const;
  void look_up(const std::string& token, const Origin& origin, Answer answer,
               std::function<void()> if_unknown) const;
  void enrol(const v1::Hello& hello, const std::string& token, const Origin& origin, Instant now,
             Answer answer) const;
  [[nodiscard]] Answer after_taking_over(const v1::Hello& hello, const Origin& origin, Instant now,
                                         Answer answer) const;
  [[nodiscard]] v1::Error wrong_token(const Origin& origin, Instant now) const;

  Context context_;
  std::string secret_;
};

}  // namespace tilebout::server
