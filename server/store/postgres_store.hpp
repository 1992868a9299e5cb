#pragma once

#include <functional>
#include <memory>

#include "server/core/storage/node_registry.hpp"
#include "server/core/storage/store_reader.hpp"
#include "server/store/postgres_database.hpp"

namespace tilebout::server::postgres {

struct Member {
  std::unique_ptr<Store> store;
  NodeRegistry* registry;  // Part of the store.
};

// Makes this server a node, which if it is alone takes over every live match. `on_lease_lost` is
// called on the store's thread by each commit that fails for that reason. Throws StoreError.
[[nodiscard]] Member join(const Database& database, Deployment deployment,
                          std::function<void()> on_lease_lost);

[[nodiscard]] std::unique_ptr<StoreReader> open_reader(const Database& database);

}  // namespace tilebout::server::postgres
