#include "server/core/base/names.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "proto/text.hpp"

namespace tilebout::server {
namespace {

std::string without_any_of(std::string_view signs, std::string text) {
  std::erase_if(text, [&](char sign) { return signs.find(sign) != std::string_view::npos; });
  return text;
}

// A name cannot have a space, and has one of the other two in its place.
std::string run_together(std::string_view text) {
  return without_any_of(" _-", wire::folded(text));
}

bool has_any_of(const std::vector<std::string>& words, std::string_view text) {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return text.find(word) != std::string_view::npos; });
}

// Whether one is within a word of the title, or is several whole words run together. The end of one
// word and the start of the next are innocent. `words` are sorted.
bool spells_any_of(const std::vector<std::string>& words, std::string_view title) {
  std::istringstream text{without_any_of("_-", wire::folded(title))};
  std::vector<std::string> endings;  // Of the title so far, from each word on.
  for (std::string part; text >> part;) {
    if (has_any_of(words, part)) return true;
    endings.emplace_back();
    for (std::string& ending : endings) {
      if (std::ranges::binary_search(words, ending += part)) return true;
    }
  }
  return false;
}

// By the whole name or its start, so that Badminton and Lighthouse may play.
bool poses_as_the_server(std::string_view name) {
  constexpr auto whole =
      std::to_array<std::string_view>({"deletedplayer", "guest", "house", "mod", "official",
                                       "operator", "root", "server", "staff", "support", "system"});
  constexpr auto starts =
      std::to_array<std::string_view>({"admin", "housebot", "moderator", "tilebout"});
  const std::string letters = without_any_of("0123456789", run_together(name));
  const auto poses_after = [&](std::string_view lead) {
    if (!letters.starts_with(lead)) return false;
    const std::string_view rest = std::string_view{letters}.substr(lead.size());
    return std::ranges::count(whole, rest) > 0 ||
           std::ranges::any_of(starts,
                               [&](std::string_view start) { return rest.starts_with(start); });
  };
  return std::ranges::any_of(std::array{"", "the", "real", "official", "server"}, poses_after);
}

}  // namespace

std::optional<std::string> fault_in_name(std::string_view name) {
  const auto allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  };
  if (name.size() >= 2 && name.size() <= 20 && std::ranges::all_of(name, allowed))
    return std::nullopt;
  return "a name has 2 to 20 characters: ASCII letters, digits, '_' or '-'";
}

void NameFilter::set_words(const std::vector<std::string>& words) {
  auto prepared = std::make_shared<Words>();
  for (const std::string& word : words) {
    if (run_together(word).empty()) continue;  // It would be found in everything.
    prepared->in_titles.push_back(wire::folded(word));
    prepared->in_names.push_back(run_together(word));
  }
  std::ranges::sort(prepared->in_names);
  const std::scoped_lock lock{mutex_};
  words_ = std::move(prepared);
}

std::optional<std::string> NameFilter::refusal_of_name(std::string_view name) const {
  if (poses_as_the_server(name)) {
    return "that name could be taken for the house, a guest or the operator: choose another";
  }
  if (!has_any_of(words()->in_names, run_together(name))) return std::nullopt;
  return "that name has a word in it that this server does not allow: choose another";
}

std::optional<std::string> NameFilter::refusal_of_title(std::string_view title) const {
  const auto known = words();
  if (!has_any_of(known->in_titles, wire::folded(title)) &&
      !spells_any_of(known->in_names, title)) {
    return std::nullopt;
  }
  return "that title has a word in it that this server does not allow";
}

std::shared_ptr<const NameFilter::Words> NameFilter::words() const {
  const std::scoped_lock lock{mutex_};
  return words_;
}

}  // namespace tilebout::server
