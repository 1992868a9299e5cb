// The input of `tilebout slide`.

#include "client/commands/slide.hpp"

#include <sstream>

#include "client/core/failure.hpp"
#include "engine/check.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tilebout::commands {
namespace {

void answer_slides(std::string_view input) {
  std::istringstream in{std::string{input}};
  std::ostringstream out;
  try {
    slide(in, out);
  } catch (const client::Failure& failure) {
    TILEBOUT_CHECK(std::string_view{failure.what()}.starts_with("line "));
  }
}

}  // namespace
}  // namespace tilebout::commands

TILEBOUT_FUZZ(tilebout::commands::answer_slides)
