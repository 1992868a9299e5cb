#include "client/commands/any_replay.hpp"

#include <fmt/format.h>

#include <iostream>

#include "client/core/fetch.hpp"
#include "client/core/files.hpp"
#include "client/core/http.hpp"
#include "client/core/run_routes.hpp"
#include "client/core/run_wording.hpp"
#include "proto/match_or_run.hpp"
#include "proto/text.hpp"
#include "proto/vrs.hpp"

namespace tilebout::commands {
namespace {

AnyReplay fetch_any_replay(const client::Address& server, const std::string& id) {
  try {
    return client::fetch_replay(server, id);
  } catch (const client::NotFound& no_match) {
    try {
      return client::fetch_run(server, id);
    } catch (const client::NotFound& no_run) {
      const std::string cause = no_run.what();
      throw client::Failure{
          fmt::format("{}; {}", no_match.what(), cause.substr(cause.find(": ") + 2))};
    }
  }
}

AnyReplay parse_any_replay(const std::string& text, const std::string& source) {
  if (wire::looks_like_vrs(text) || wire::lower_case(source).ends_with(".vrs")) {
    auto recording = wire::read_vrs(text);
    if (!recording) throw client::Failure{source + " does not verify: " + recording.error().cause};
    return std::move(*recording);
  }
  auto parsed = wire::parse_match_or_run(text);
  if (!parsed) {
    throw client::Failure{
        fmt::format("{} is no replay, or is cut short: {}", source, parsed.error().cause)};
  }
  return std::visit([](auto& replay) { return AnyReplay{std::move(replay)}; }, *parsed);
}

}  // namespace

AnyReplay load_replay(const ServerFlags& server, const std::string& source) {
  std::error_code ignored;
  const bool is_link = source.starts_with("http://") || source.starts_with("https://");
  const std::string id = is_link ? id_in(source) : wire::lower_case(source);
  if (!wire::from_hex(id).empty() && !std::filesystem::exists(source, ignored)) {
    return fetch_any_replay(address_of(server), id);
  }
  return parse_any_replay(
      source == "-" ? client::read_text(std::cin, "standard input") : client::read_text(source),
      source);
}

std::string vrs_title(const Recording& recording) {
  return "A 2048verse game on " + client::shape_of(recording.start);
}

}  // namespace tilebout::commands
