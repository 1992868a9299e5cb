#include "client/console/personal_bests.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "client/core/failure.hpp"
#include "client/core/files.hpp"

namespace tilebout::console {
namespace {

// Kind, then tile, then milliseconds.
using AllBests = std::map<std::string, std::map<std::string, std::int64_t>>;

AllBests read_all(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(file, error)) return {};
  const std::string text = client::read_text(file);
  if (text.find_first_not_of(" \t\n") == std::string::npos) return {};
  try {
    return nlohmann::json::parse(text).get<AllBests>();
  } catch (const nlohmann::json::exception& failure) {
    throw client::Failure{fmt::format("the personal bests in {} are damaged; mend or remove it: {}",
                                      file.string(), failure.what())};
  }
}

}  // namespace

PersonalBests::PersonalBests(std::filesystem::path file, std::string kind)
    : file_(std::move(file)), kind_(std::move(kind)) {}

Splits PersonalBests::load() const {
  Splits splits;
  AllBests all = read_all(file_);
  for (const auto& [name, time] : all[kind_]) {
    std::int64_t tile = 0;
    std::from_chars(name.data(), name.data() + name.size(), tile);
    splits[tile] = std::chrono::milliseconds{time};
  }
  return splits;
}

void PersonalBests::improve(const Splits& splits) const {
  AllBests all = read_all(file_);
  bool improved = false;
  for (const auto& [tile, time] : splits) {
    const auto [best, is_first] = all[kind_].try_emplace(std::to_string(tile), time.count());
    improved = improved || is_first || time.count() < best->second;
    best->second = std::min(best->second, time.count());
  }
  if (improved) client::write_private(file_, nlohmann::json(all).dump(2) + "\n");
}

}  // namespace tilebout::console
