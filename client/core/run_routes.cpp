#include "client/core/run_routes.hpp"

#include <fmt/format.h>

#include "client/core/fetch.hpp"
#include "proto/url.hpp"

namespace tilebout::client {

v1::RunReplay fetch_run(const Address& server, const std::string& id) {
  return fetch<v1::RunReplay>(server, "runs/" + wire::percent_encoded(id));
}

v1::Records fetch_records(const Address& server, const RecordTable& table, const RecordHolder& own,
                          const std::string& page) {
  const std::string route =
      table.ghost_id.empty() ? fmt::format("records/{}/{}?period={}&bots={}&", table.board,
                                           table.tile == 0 ? "score" : std::to_string(table.tile),
                                           table.period, table.bots)
                             : fmt::format("runs/{}/tries?", wire::percent_encoded(table.ghost_id));
  return fetch<v1::Records>(server, route + "page=" + wire::percent_encoded(page) +
                                        parameter("player", own.name) +
                                        parameter("run", own.run_id));
}

v1::Runs fetch_runs(const Address& server, const std::string& name, const std::string& board,
                    const std::string& page) {
  return fetch<v1::Runs>(server, "runs?player=" + wire::percent_encoded(name) +
                                     parameter("board", board) + parameter("page", page));
}

}  // namespace tilebout::client
