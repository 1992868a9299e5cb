#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <string_view>

#include "tilebout/v1/http.pb.h"
#include "tilebout/v1/run.pb.h"

namespace tilebout::arena {

// Where a run saves its games: a file for each, and an index with a row for each file. It may hold
// other runs too. All of it throws client::Failure.
class ReplayFolder {
 public:
  static constexpr std::string_view index_name = "index.csv";

  explicit ReplayFolder(std::filesystem::path folder);

  // Neither replaces the file of a different game.
  void save(const v1::Replay& match);
  void save(const v1::RunReplay& game);

 private:
  void open_index();
  void add_to_index(const std::string& file, const std::string& line);

  std::filesystem::path folder_;
  std::ofstream index_;            // Closed if somebody else's file has its name.
  std::set<std::string> indexed_;  // Before this run.
};

}  // namespace tilebout::arena
