#include "server/option_sources.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/Config.hpp>
#include <algorithm>
#include <fstream>
#include <numeric>
#include <set>
#include <sstream>

#include "proto/text.hpp"
#include "server/core/startup_error.hpp"

namespace tilebout::server {
namespace {

constexpr std::string_view environment_prefix = "TILEBOUT_";
constexpr std::size_t max_config_bytes = 1 << 20;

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

void fill(CLI::Option& option, const std::vector<std::string>& values, const std::string& source) {
  if (option.count() > 0) return;
  try {
    option.add_result(values);
    option.run_callback();
  } catch (const CLI::Error& error) {
    throw StartupError{fmt::format("{}: {}", source, error.what())};
  }
}

std::string read_config(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  std::string bytes(max_config_bytes + 1, '\0');
  if (file) bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  if (file.eof()) return wire::plain_text(bytes);
  throw StartupError{
      fmt::format("cannot read the config file {}: {}", path,
                  file ? "it is over 1 MiB" : std::generic_category().message(errno))};
}

}  // namespace

void fill_from_environment(CLI::App& app) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (!text.starts_with(environment_prefix) || equals >= text.size() - 1) continue;
    const std::string name{text.substr(0, equals)};
    const std::string flag = flag_for(name.substr(environment_prefix.size()));

    // The client and other tools share the prefix, so only a near miss is an error.
    if (CLI::Option* option = setting_named(app, flag)) {
      fill(*option, {std::string{text.substr(equals + 1)}}, name);
    } else if (const std::string meant = nearly(app, flag); !meant.empty()) {
      throw StartupError{fmt::format("{} is no setting; is it meant for {}?", name, meant)};
    }
  }
}

void fill_from_file(CLI::App& app, const std::string& path) {
  std::istringstream text{read_config(path)};
  std::set<const CLI::Option*> seen;
  for (const CLI::ConfigItem& item : CLI::ConfigTOML{}.from_config(text)) {
    const std::string name = item.name == "++" ? item.parents.back() : item.fullname();
    const std::string flag = flag_for(name);
    CLI::Option* option = item.parents.empty() ? setting_named(app, flag) : nullptr;
    if (option == nullptr || flag == "--config") {
      const std::string meant = nearly(app, flag);
      throw StartupError{fmt::format("{}: \"{}\" is no setting{}", path, wire::printable(name),
                                     meant.empty() ? "" : "; is it meant for " + meant + "?")};
    }
    const bool is_list = option->get_items_expected_max() > 1;
    if (!seen.insert(option).second || (!is_list && item.inputs.size() > 1)) {
      throw StartupError{fmt::format(
          "{}: {} is set twice, or has a space or a comma and needs quotes", path, name)};
    }
    fill(*option, item.inputs, path);
  }
}

}  // namespace tilebout::server
