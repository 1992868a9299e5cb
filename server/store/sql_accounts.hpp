#pragma once

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

class SqlAccounts final : public AccountStore, public AccountReader {
 public:
  explicit SqlAccounts(Connection& connection) : db_(connection) {}

  AccountHistory history_of(PlayerId player) override;
  std::vector<ShutOut> shut_outs() override;

  std::optional<std::string> name_of(PlayerId player) override;
  bool replace_token(PlayerId player, std::string_view old_hash,
                     std::string_view new_hash) override;
  bool delete_part_of(PlayerId player, int games) override;
  void save_sign_in_code(const StoredSignInCode& code, WallTime now) override;
  std::optional<std::string> take_sign_in_code(std::string_view digest, WallTime now) override;
  void add_shut_out(const ShutOut& shut_out) override;
  std::optional<WallTime> shut_out_until(std::string_view subject) override;
  void drop_shut_outs_ended_by(WallTime now) override;

  // For the operator's commands too.
  void set_token_hash(PlayerId player, std::string_view hash);
  void revoke(PlayerId player, bool banned);

  // With all that came of it. False if there was none.
  bool lift_shut_out(std::string_view ordered);

 private:
  void announce_shut_outs();

  Connection& db_;
};

}  // namespace tilebout::server::sql
