#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/base/account.hpp"
#include "server/core/base/shut_out.hpp"

namespace tilebout::server {

// What is kept of a player beside their Account.
struct AccountHistory {
  WallTime registered_at;
  std::vector<std::string> former_names;
  std::vector<std::string> tournament_ids;  // Hosted or entered, oldest first.
};

struct StoredSignInCode {
  PlayerId player{};
  std::string digest;
  std::string sealed_token;
  WallTime expires_at;
};

class AccountReader {
 public:
  virtual ~AccountReader() = default;

  virtual AccountHistory history_of(PlayerId player) = 0;

  // Also those that have run out.
  virtual std::vector<ShutOut> shut_outs() = 0;
};

// What players, and the lobby for the operator, change about accounts and who may have one. The
// calls that leave a Revocation keep other writers out, so each needs a transaction of its own.
class AccountStore {
 public:
  virtual ~AccountStore() = default;

  // Nothing if the player has been deleted.
  virtual std::optional<std::string> name_of(PlayerId player) = 0;

  // False unless the player has one of the two. It leaves a Revocation.
  virtual bool replace_token(PlayerId player, std::string_view old_hash,
                             std::string_view new_hash) = 0;

  // Takes the name out of so many matches, and deletes so many runs. When none is left it deletes
  // the player, leaves a Revocation, and is true.
  virtual bool delete_part_of(PlayerId player, int games) = 0;

  // A player has at most one. Saving drops all that have expired.
  virtual void save_sign_in_code(const StoredSignInCode& code, WallTime now) = 0;

  // Gives the sealed token, once.
  virtual std::optional<std::string> take_sign_in_code(std::string_view digest, WallTime now) = 0;

  // In place of any with the same subject. It leaves a Revocation.
  virtual void add_shut_out(const ShutOut& shut_out) = 0;
  virtual std::optional<WallTime> shut_out_until(std::string_view subject) = 0;
  virtual void drop_shut_outs_ended_by(WallTime now) = 0;
};

}  // namespace tilebout::server
