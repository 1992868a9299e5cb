#pragma once

#include <chrono>
#include <string>

#include "server/store/sql_admin.hpp"

// The operator's commands that find players and keep others out. Each prints what it has done or
// found, and throws StartupError or StoreError.
namespace tilebout::server::moderation {

void list_players(sql::Admin& admin, const std::string& part_of_name);

// `who` is a guest's name or an address.
void shut_out(sql::Admin& admin, const std::string& who, std::chrono::minutes time);
void let_in(sql::Admin& admin, const std::string& who);
void list_shut_outs(sql::Admin& admin);

}  // namespace tilebout::server::moderation
