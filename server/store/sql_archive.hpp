#pragma once

#include <memory>

#include "server/core/archive.hpp"
#include "server/store/sql.hpp"

namespace tilebout::server::sql {

[[nodiscard]] std::unique_ptr<Archive> archive_on(std::unique_ptr<Connection> connection);

}  // namespace tilebout::server::sql
