#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "server/net/http_response.hpp"
#include "server/net/unread_answers.hpp"

namespace tilebout::server::net {

// The longest run's replay takes 7 MB.
inline constexpr std::uint64_t max_upload_bytes = 8 << 20;
inline constexpr std::chrono::seconds time_to_upload{60};

// Finds room in `account` for a file of that length, before any of it is read, or gives the
// refusal.
[[nodiscard]] std::optional<HttpReply> refuse_upload(std::optional<std::uint64_t> length,
                                                     UnreadAnswers::Account& account, Instant now);

// What to send first, to a client that waits for leave to send its body. It may be nothing.
[[nodiscard]] std::string_view leave_to_upload(const HttpRequest& request);

}  // namespace tilebout::server::net
