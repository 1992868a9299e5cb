#include "client/console/personal_bests.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

// Kind, then tile, then milliseconds.
using AllBests = std::map<std::string, std::map<std::string, std::int64_t>>;

template <class Read>
auto read_bests(const std::filesystem::path& file, std::string_view what, Read read) {
  const std::string text = client::read_text_if_there(file);
  try {
    return read(nlohmann::json::parse(wire::trimmed(text).empty() ? "{}" : text));
  } catch (const std::exception& failure) {
    throw client::Failure{fmt::format("the {} in {} are damaged; mend or remove it: {}", what,
                                      file.string(), wire::printable(failure.what()))};
  }
}

AllBests read_all(const std::filesystem::path& file) {
  return read_bests(file, "personal bests",
                    [](const nlohmann::json& json) { return json.get<AllBests>(); });
}

std::map<std::string, std::uint64_t> read_scores(const std::filesystem::path& file) {
  return read_bests(file, "best scores", [](const nlohmann::json& json) {
    for (const nlohmann::json& score : json) {
      if (!score.is_number_unsigned()) throw client::Failure{"a score is no whole number"};
    }
    return json.get<std::map<std::string, std::uint64_t>>();
  });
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
  if (splits.empty()) return;
  client::FileLock lock{file_};
  lock.lock();
  AllBests all = read_all(file_);
  bool improved = false;
  for (const auto& [tile, time] : splits) {
    const auto [best, is_first] = all[kind_].try_emplace(std::to_string(tile), time.count());
    improved = improved || is_first || time.count() < best->second;
    best->second = std::min(best->second, time.count());
  }
  if (improved) client::write_private(file_, nlohmann::json(all).dump(2) + "\n");
}

BestScore::BestScore(std::filesystem::path file, std::string board)
    : file_(std::move(file)), board_(std::move(board)) {}

std::uint64_t BestScore::improve(std::uint64_t score) const {
  client::FileLock lock{file_};
  lock.lock();
  auto scores = read_scores(file_);
  if (score <= scores[board_]) return scores[board_];
  scores[board_] = score;
  client::write_private(file_, nlohmann::json(scores).dump(2) + "\n");
  return score;
}

}  // namespace tilebout::console
