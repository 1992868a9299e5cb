#pragma once

#include <span>
#include <string_view>

namespace tilebout::server::net {

struct PageFile {
  std::string_view path;  // As in "/index.html".
  std::string_view etag;  // A digest of the bytes, in quotes.
  std::string_view bytes;
};

// The browser client. cmake/embed.cmake writes this function from the files of client/web/.
[[nodiscard]] std::span<const PageFile> page_files();

}  // namespace tilebout::server::net
