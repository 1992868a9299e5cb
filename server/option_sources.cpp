#include "server/option_sources.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "proto/text.hpp"
#include "server/config_file.hpp"
#include "server/core/base/startup_error.hpp"

namespace tilebout::server {
namespace {

constexpr std::string_view environment_prefix = "TILEBOUT_";

// Letter case, and '_' for '-', do not matter.
std::string flag_for(std::string_view name) {
  std::string flag = "--" + wire::lower_case(name.substr(name.starts_with("--") ? 2 : 0));
  std::ranges::replace(flag, '_', '-');
  return flag;
}

CLI::Option* setting_named(CLI::App& app, const std::string& flag) {
  CLI::Option* option = app.get_option_no_throw(flag);
  return option != nullptr && option->get_configurable() ? option : nullptr;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// The setting that `flag` is a slip of the fingers for, or nothing.
std::string nearly(const CLI::App& app, const std::string& flag) {
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_configurable() && edit_distance(flag, option->get_name()) <= 2) {
      return option->get_name();
    }
  }
  return {};
}

void fill(CLI::Option& option, const std::string& value, const std::string& source) {
  if (option.count() > 0) return;
  try {
    option.add_result(value);
    option.run_callback();
  } catch (const CLI::Error& error) {
    throw StartupError{fmt::format("{}: {}", source, error.what())};
  }
}

// A switch needs no value, and a list may be in brackets.
std::string value_for(const CLI::Option& option, const ConfigLine& line) {
  if (!line.value && option.get_items_expected_max() > 0) {
    throw StartupError{fmt::format("{}: {} has no value", line.place, line.name)};
  }
  std::string value = line.value.value_or("true");
  const bool is_list = option.get_items_expected_max() > 1;
  if (!is_list || !value.starts_with('[') || !value.ends_with(']')) return value;
  return std::string{wire::trimmed(std::string_view{value}.substr(1, value.size() - 2))};
}

}  // namespace

// Windows-1252 has a no-break space too. The added letter keeps U+FEFF from passing for a file's
// mark.
std::optional<std::string> complaint_about_invisible(const std::string& text) {
  const auto invisible = wire::invisible_in(wire::plain_text("x" + text));
  if (!invisible) return std::nullopt;
  return "has an invisible character, " + *invisible + ": type it again";
}

void fill_from_environment(CLI::App& app) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    const std::string name{text.substr(0, equals)};
    if (name.find(environment_prefix) == std::string::npos || equals >= text.size() - 1) continue;
    if (const auto complaint = complaint_about_invisible(name)) {
      throw StartupError{fmt::format("the name of the variable {} {}", name, *complaint)};
    }
    if (!name.starts_with(environment_prefix)) continue;
    const std::string flag = flag_for(name.substr(environment_prefix.size()));

    // The client and other tools share the prefix, so only a near miss is an error.
    if (CLI::Option* option = setting_named(app, flag)) {
      fill(*option, std::string{text.substr(equals + 1)}, name);
    } else if (const std::string meant = nearly(app, flag); !meant.empty()) {
      throw StartupError{fmt::format("{} is no setting; is it meant for {}?", name, meant)};
    }
  }
}

void fill_from_file(CLI::App& app, const std::string& path) {
  std::set<const CLI::Option*> seen;
  const auto takes_a_sentence = [&app](std::string_view name) {
    const CLI::Option* option = setting_named(app, flag_for(name));
    return option != nullptr && option->get_type_name() == "TEXT";
  };
  for (const ConfigLine& line : read_config_file(path, takes_a_sentence)) {
    if (const auto complaint = complaint_about_invisible(line.name)) {
      throw StartupError{fmt::format("{}: the setting's name {}", line.place, *complaint)};
    }
    const std::string flag = flag_for(line.name);
    CLI::Option* option = setting_named(app, flag);
    if (option == nullptr || flag == "--config") {
      const std::string meant = nearly(app, flag);
      throw StartupError{fmt::format("{}: \"{}\" is no setting{}", line.place,
                                     wire::printable(line.name),
                                     meant.empty() ? "" : "; is it meant for " + meant + "?")};
    }
    if (!seen.insert(option).second) {
      throw StartupError{fmt::format("{}: {} is set twice", line.place, line.name)};
    }
    fill(*option, value_for(*option, line), line.place);
  }
}

}  // namespace tilebout::server
