#include "client/core/http.hpp"

#include <fmt/format.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "client/core/failure.hpp"
#include "client/core/fetch.hpp"
#include "client/core/files.hpp"
#include "client/core/guest_files.hpp"
#include "client/core/stream.hpp"
#include "client/core/wording.hpp"
#include "proto/url.hpp"

namespace tilebout::client {
namespace {

namespace http = boost::beast::http;

using wire::percent_encoded;

// Of silence, and not for the whole answer: a busy server sends a long replay bit by bit.
constexpr std::chrono::seconds request_timeout{10};

// Beast reads no more at a time than its buffer has room for.
constexpr std::size_t read_bytes = 64 << 10;

}  // namespace

std::string parameter(const std::string& name, const std::string& value) {
  return value.empty() ? "" : "&" + name + "=" + percent_encoded(value);
}

std::string fetch_body(const Address& server, const std::string& route,
                       const std::stop_token& stop) {
  return call(server, {route}, stop);
}

std::string call(const Address& server, const HttpCall& asked, const std::stop_token& stop) {
  asio::io_context io;
  const std::stop_callback give_up{stop, [&io] { io.stop(); }};
  Stream stream{io, server};
  http::request<http::string_body> request{asked.body ? http::verb::post : http::verb::get,
                                           server.prefix + "/api/v1/" + asked.route, 11,
                                           asked.body.value_or("")};
  if (const std::string code = asked.invitation.value_or(load_invitation(server)); !code.empty()) {
    request.set("Tilebout-Invitation", code);
  }
  if (!asked.token.empty()) request.set(http::field::authorization, "Bearer " + asked.token);
  if (asked.body) request.set(http::field::content_type, "application/json");
  request.prepare_payload();
  request.set(http::field::host, server.authority());
  request.keep_alive(false);
  boost::beast::flat_buffer buffer;
  buffer.reserve(read_bytes);
  http::response_parser<http::string_body> response;
  response.body_limit(max_file_bytes);

  std::optional<std::string> failure = "it does not answer";
  const auto finished = [&](ErrorCode error, std::size_t /*size*/) {
    failure = error ? std::optional{error.message()} : std::nullopt;
    if (error == http::error::partial_message) failure = "its answer was cut short";
  };
  stream.connect([&](std::optional<std::string> cause) {
    if (cause) {
      failure = std::move(cause);
      return;
    }
    http::async_write(stream, request, [&](ErrorCode error, std::size_t size) {
      error ? finished(error, size) : http::async_read(stream, buffer, response, finished);
    });
  });
  while (io.run_one_for(request_timeout) > 0) {
  }

  if (failure) throw Failure{cannot_reach(server, *failure)};
  if (response.get().result() != http::status::ok) {
    const std::string cause =
        fmt::format("{}: {}", server.authority(),
                    cause_of_refusal(response.get().result_int(), response.get().body()));
    if (response.get().result() == http::status::not_found) throw NotFound{cause};
    if (response.get().result() == http::status::unauthorized) throw Unauthorized{cause};
    throw Failure{cause};
  }
  return std::move(response.get().body());
}

v1::Replay fetch_replay(const Address& server, std::string_view match_id) {
  return fetch<v1::Replay>(server, "matches/" + percent_encoded(match_id));
}

v1::Series fetch_series(const Address& server, std::string_view series_id) {
  return fetch<v1::Series>(server, "series/" + percent_encoded(series_id));
}

v1::LiveMatches fetch_live_matches(const Address& server, std::string_view page) {
  return fetch<v1::LiveMatches>(server, "live?page=" + percent_encoded(page));
}

v1::Profile fetch_profile(const Address& server, std::string_view name, std::string_view page) {
  return fetch<v1::Profile>(
      server, fmt::format("players/{}?page={}", percent_encoded(name), percent_encoded(page)));
}

v1::Leaderboard fetch_leaderboard(const Address& server, Mode mode, bool bots,
                                  std::string_view page) {
  return fetch<v1::Leaderboard>(
      server, fmt::format("leaderboard/{}?bots={}&page={}", traits_of(mode).name, bots,
                          percent_encoded(page)));
}

}  // namespace tilebout::client
