#pragma once

#include <memory>

#include "server/core/storage/store_reader.hpp"
#include "server/store/sql.hpp"

namespace tilebout::server::sql {

[[nodiscard]] std::unique_ptr<StoreReader> reader_on(std::unique_ptr<Connection> connection);

}  // namespace tilebout::server::sql
