#include <iostream>

#include "client/flags/flags.hpp"
#include "proto/codec.hpp"

namespace tilebout::commands {
namespace {

int run(int argc, const char* const* argv) {
  Flags flags;
  CLI::App app{"Head-to-head 2048.", "tilebout"};
  app.set_version_flag("--version", "tilebout " TILEBOUT_VERSION);
  app.require_subcommand(0, 1);
  add_for_players(app, flags);
  add_for_tournaments(app, flags);
  add_for_authors(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    return app.exit(answered);
  }
  if (app.get_subcommands().empty()) std::cout << app.help();
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return 0;
}

}  // namespace
}  // namespace tilebout::commands

int main(int argc, char** argv) {
  tilebout::wire::warm_up();
  try {
    return tilebout::commands::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tilebout: " << tilebout::wire::printable(error.what(), 1'000) << '\n';
    return 1;
  }
}
