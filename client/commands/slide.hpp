#pragma once

#include <istream>
#include <ostream>

namespace tilebout::commands {

inline constexpr std::size_t max_slide_line_bytes = 1 << 20;

// Answers each line of JSON as soon as it is read. Throws client::Failure at the first bad one,
// with its number.
void slide(std::istream& in, std::ostream& out);

}  // namespace tilebout::commands
