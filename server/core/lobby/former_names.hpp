#pragma once

#include <string>
#include <unordered_map>

#include "server/core/storage/store_reader.hpp"

namespace tilebout::server {

// The names that the operator has taken away. Organisers keep copies of names in their challenges,
// series and plans, so each status is put right on its way out. Nobody else can have such a name.
class FormerNames {
 public:
  // False if that is known already.
  bool add(const Renaming& renaming);

  // In each Player, at any depth.
  void replace_in(google::protobuf::Message& message) const;

 private:
  std::unordered_map<std::string, PlayerId> holders_;
  std::unordered_map<PlayerId, std::string> names_today_;
};

}  // namespace tilebout::server
