#pragma once

#include "server/core/storage/finished_games.hpp"
#include "server/net/route.hpp"

namespace tilebout::server::net {

struct ApiSources {
  StoreReader& reader;
  FinishedGames& games;
  WallTime now;
};

[[nodiscard]] HttpReply found(const google::protobuf::Message& message);
[[nodiscard]] HttpReply not_found(std::string cause);

// Each query asks for one row more than fits, to learn whether another page follows.
template <class Row>
bool cut_to_page(std::vector<Row>& rows, int size) {
  if (std::ssize(rows) <= size) return false;
  rows.resize(size);
  return true;
}

// Runs on an archive's thread. May throw StoreError.
[[nodiscard]] HttpReply answer(const Route& route, const ApiSources& sources);

}  // namespace tilebout::server::net
