#pragma once

#include <optional>

#include "engine/result.hpp"
#include "server/net/http_reply.hpp"
#include "server/net/target.hpp"
#include "server/review/request.hpp"

// The routes of reviews, which wait in a queue of their own and not for one query.
namespace tilebout::server::net {

// The one target that takes a POST.
[[nodiscard]] bool takes_a_file(const Target& target);

// Which review a GET asks for, if it asks for one.
[[nodiscard]] std::optional<reviews::Subject> review_subject(const Target& target);

// What ?wait= says.
Result<bool, HttpReply> asks_to_wait(const Target& target);

[[nodiscard]] HttpReply review_reply(const reviews::Answer& answer);

}  // namespace tilebout::server::net
