#include "server/core/storage/journal.hpp"

#include <spdlog/spdlog.h>

#include <set>

#include "server/core/storage/elements.hpp"

namespace tilebout::server::journal {
namespace {

constexpr std::size_t most_matches_named = 20;

using Part = stored::Batch::Part;

}  // namespace

void Log::add(std::string_view saved_parts) {
  const bool readable = for_each_element<Part>(saved_parts, [&](const Part& part) {
    whole = whole && part.offset() <= bytes.size();
    if (whole && part.offset() + part.log().size() > bytes.size()) {
      bytes.append(part.log(), bytes.size() - part.offset());
    }
  });
  whole = whole && readable;
}

void sort_by_match(const std::function<void(const Visitor&)>& read, Parts& parts) {
  // A match that has a part after the damage either lost nothing, or shows a gap when it is loaded.
  std::set<MatchNumber> in_doubt;
  read([&](std::int64_t row, std::string_view batch) {
    const bool readable = for_each_element<Part>(batch, [&](const Part& part) {
      const auto wanted = parts.find(part.match());
      if (wanted != parts.end()) *wanted->second.add_parts() = part;
      in_doubt.erase(part.match());
    });
    if (readable) return;
    spdlog::error("row {} of the table `journal` is damaged", row);
    for (const auto& [match, its_parts] : parts) in_doubt.insert(match);
  });
  if (in_doubt.empty()) return;
  std::string names;
  std::size_t named = 0;
  for (const MatchNumber match : in_doubt) {
    names += ++named <= most_matches_named ? " " + std::to_string(match) : "";
  }
  spdlog::error("{} matches go on, but may have lost their last moves with it; their numbers:{}{}",
                in_doubt.size(), names, named > most_matches_named ? " ..." : "");
}

}  // namespace tilebout::server::journal
