#include "server/net/page.hpp"

#include <algorithm>

#include "server/net/page_files.hpp"

namespace tilebout::server::net {
namespace {

std::string_view content_type_of(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

std::optional<HttpReply> page_file(std::string_view path) {
  if (path == "/") path = "/index.html";
  const std::span<const PageFile> files = page_files();
  const auto file = std::ranges::find(files, path, &PageFile::path);
  if (file == files.end()) return std::nullopt;
  return HttpReply{
      .body = std::string{file->bytes}, .content_type = content_type_of(path), .etag = file->etag};
}

}  // namespace tilebout::server::net
