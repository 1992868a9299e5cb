#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace tilebout::console {

// How long it took to reach each tile.
using Splits = std::map<std::int64_t, std::chrono::milliseconds>;

// The quickest times of one kind of run, such as "4x4", in a JSON file that all kinds share.
// Both throw client::Failure, and neither ever replaces a file that it cannot read.
class PersonalBests {
 public:
  PersonalBests(std::filesystem::path file, std::string kind);

  [[nodiscard]] Splits load() const;

  // Keeps whichever of these times are quicker than the file's.
  void improve(const Splits& splits) const;

 private:
  std::filesystem::path file_;
  std::string kind_;
};

// The highest score on one board, such as "3x4", in a JSON file that all boards share.
class BestScore {
 public:
  BestScore(std::filesystem::path file, std::string board);

  // Keeps `score` if it is above the file's, and gives the higher one. It throws client::Failure,
  // and never replaces a file that it cannot read.
  std::uint64_t improve(std::uint64_t score) const;  // NOLINT(*nodiscard)

 private:
  std::filesystem::path file_;
  std::string board_;
};

}  // namespace tilebout::console
