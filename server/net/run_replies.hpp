#pragma once

#include "server/net/api.hpp"

namespace tilebout::server::net {

[[nodiscard]] HttpReply look_up(const route::Run& asked, const ApiSources& sources);
[[nodiscard]] HttpReply look_up(const route::Runs& asked, const ApiSources& sources);
[[nodiscard]] HttpReply look_up(const route::Records& asked, const ApiSources& sources);
[[nodiscard]] HttpReply look_up(const route::Tries& asked, const ApiSources& sources);

}  // namespace tilebout::server::net
