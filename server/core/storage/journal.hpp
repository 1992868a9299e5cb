#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "tilebout/storage/v1/journal.pb.h"

namespace tilebout::server {

namespace stored = storage::v1;

// Rises with each pairing. The journal's short name for a match. Below 0 it names a run.
using MatchNumber = std::int64_t;

// A live match's log is stored in three places, which are read in this order:
//
//   1. The match's own row has the log as of the last time that the match changed its owner.
//   2. Saved parts have what came next. Each save adds only what is new.
//   3. The journal's rows have the last seconds, of all matches together.
//
// Every part says at which offset it belongs. So a part that is stored twice does no harm, and one
// that is missing shows as a gap.
namespace journal {

struct Log {
  std::string bytes;
  bool whole = true;  // Otherwise `bytes` stop where a part is missing or damaged.

  // Adds what a serialized Batch of this match's parts has beyond `bytes`.
  void add(std::string_view saved_parts);
};

using Visitor = std::function<void(std::int64_t row, std::string_view batch)>;
using Parts = std::map<MatchNumber, stored::Batch>;

// Sorts the rows that `read` visits into the entries that `parts` has. Of a damaged row, the parts
// before the damage are kept, and the log names the matches that may have lost moves with the rest.
void sort_by_match(const std::function<void(const Visitor&)>& read, Parts& parts);

}  // namespace journal
}  // namespace tilebout::server
