#include "client/arena/entrants.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "client/arena/test_opponents.hpp"
#include "client/core/failure.hpp"
#include "engine/bots/master/master.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

using client::Failure;

constexpr std::string_view weights_prefix = "weights:";
constexpr std::string_view effort_prefix = "master:";

std::optional<Entrant> built_in_named(const std::string& lower) {
  const auto strategy =
      lower.size() == 1 ? bots::house_strategy(lower[0] - '0') : bots::strategy_named(lower);
  if (strategy) return Entrant{std::string{name_of(*strategy)}, {*strategy}};
  if (auto recipe = test_opponent_named(lower)) return Entrant{lower, std::move(*recipe)};
  return std::nullopt;
}

Entrant master_with_effort(std::string_view number) {
  int effort = 0;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), effort);
  if (error != std::errc{} || end != number.end() || effort < 1 || effort > bots::most_effort) {
    throw Failure{fmt::format(R"(the effort after "master:" is from 1 to {}, not "{}")",
                              bots::most_effort, number)};
  }
  return {fmt::format("{}{}", effort_prefix, effort),
          {.strategy = bots::Strategy::master, .effort = effort}};
}

}  // namespace

Entrant entrant_from(std::string_view text, const std::filesystem::path& folder) {
  const std::string name{wire::trimmed(text)};
  const std::string lower = wire::lower_case(name);
  if (auto built_in = built_in_named(lower)) return std::move(*built_in);
  if (lower.starts_with(effort_prefix)) {
    return master_with_effort(wire::trimmed(std::string_view{lower}.substr(effort_prefix.size())));
  }
  if (lower.starts_with(weights_prefix)) {
    const std::string_view file =
        wire::trimmed(std::string_view{name}.substr(weights_prefix.size()));
    return {std::string{file}, client::recipe_with_weights(folder / file)};
  }
  if (name.find_first_of(" /") == std::string::npos) {
    if (lower.ends_with(".py"))
      throw Failure{fmt::format(R"("{0}" is no command: give "python3 {0}")", name)};
    throw Failure{
        fmt::format("\"{0}\" is no bot: give random, greedy, steady, searching, expectimax, "
                    "master, a test opponent such as masher, a network as weights:{0}, or a "
                    "command such as ./{0}",
                    name)};
  }
  return {name, {.command = name, .folder = folder}};
}

bool is_built_in(std::string_view text) {
  return built_in_named(wire::lower_case(text)).has_value();
}

void tell_apart(std::vector<Entrant>& entrants) {
  std::set<std::string> taken;
  for (Entrant& entrant : entrants) {
    const std::string name = entrant.name;
    for (int i = 2; !taken.insert(entrant.name).second; ++i)
      entrant.name = fmt::format("{} ({})", name, i);
  }
}

}  // namespace tilebout::arena
