#pragma once

#include <map>

#include "server/core/storage/store_reader.hpp"

namespace tilebout::testing {

class MemoryStore;

// A MemoryStore's part that is about accounts. It has no former names, and a deletion leaves the
// player's matches and runs as they are: those are tested on the real databases.
class MemoryAccounts final : public server::AccountStore, public server::AccountReader {
 public:
  explicit MemoryAccounts(MemoryStore& store) : store_(store) {}

  server::AccountHistory history_of(server::PlayerId /*player*/) override { return {}; }
  std::vector<server::ShutOut> shut_outs() override;

  std::optional<std::string> name_of(server::PlayerId player) override;
  bool replace_token(server::PlayerId player, std::string_view old_hash,
                     std::string_view new_hash) override;
  bool delete_part_of(server::PlayerId player, int games) override;
  void save_sign_in_code(const server::StoredSignInCode& code, server::WallTime now) override;
  std::optional<std::string> take_sign_in_code(std::string_view digest,
                                               server::WallTime now) override;
  void add_shut_out(const server::ShutOut& shut_out) override;
  std::optional<server::WallTime> shut_out_until(std::string_view subject) override;
  void drop_shut_outs_ended_by(server::WallTime now) override;

 private:
  void note_for_roll_back();
  void leave(server::Revocation order);

  MemoryStore& store_;
  std::map<server::PlayerId, server::StoredSignInCode> codes_;
  std::map<std::string, server::ShutOut, std::less<>> shut_outs_;
};

}  // namespace tilebout::testing
