#include "server/net/page.hpp"

#include <fmt/format.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "engine/chance.hpp"
#include "proto/codec.hpp"
#include "proto/text.hpp"
#include "server/net/page_files.hpp"

namespace tilebout::server::net {
namespace {

constexpr std::string_view index_path = "/index.html";
constexpr std::string_view worker_path = "/service-worker.js";

struct FileType {
  std::string_view ending;
  std::string_view content_type;
};

constexpr std::array file_types{FileType{".html", "text/html; charset=utf-8"},
                                FileType{".js", "text/javascript; charset=utf-8"},
                                FileType{".css", "text/css; charset=utf-8"},
                                FileType{".svg", "image/svg+xml"},
                                FileType{".png", "image/png"},
                                FileType{".webmanifest", "application/manifest+json"}};

std::string_view content_type_of(std::string_view path) {
  const auto* type = std::ranges::find_if(
      file_types, [path](const FileType& each) { return path.ends_with(each.ending); });
  TILEBOUT_CHECK(type != file_types.end());
  return type->content_type;
}

// Text that lasts as long as the program, so an answer needs no copy of it.
class LastingText final : public BodyTail {
 public:
  explicit LastingText(std::string_view text) : length_(text.size()), unsent_(text) {}

  [[nodiscard]] std::size_t length() const override { return length_; }
  [[nodiscard]] std::size_t memory() const override { return 0; }

  void append_to(std::string& text, std::size_t bytes) override {
    const std::string_view piece = unsent_.substr(0, bytes);
    text += piece;
    unsent_.remove_prefix(piece.size());
  }

 private:
  std::size_t length_;
  std::string_view unsent_;
};

std::string script_string(std::string_view text) {
  google::protobuf::StringValue value;
  value.set_value(std::string{text});
  return wire::to_json(value);
}

// The two files that depend on all the others.
struct VersionedFiles {
  std::string etag;
  std::string index;
  std::string worker;
};

// The copy is a part of the worker's script, so a browser gets one version of every file in one
// request, even from a cluster in the middle of an upgrade.
VersionedFiles make_versioned_files() {
  std::string everything{content_security_policy};
  for (const PageFile& file : page_files()) everything.append(file.path).append(file.etag);
  const std::string version = wire::to_hex(sha256(everything).substr(0, 10));

  VersionedFiles made{.etag = script_string(version)};
  std::string copy;
  std::string_view code;
  for (const PageFile& file : page_files()) {
    std::string_view bytes = file.bytes;
    if (file.path == index_path) {
      made.index = boost::replace_first_copy(std::string{bytes}, "@VERSION@", version);
      bytes = made.index;
    }
    if (file.path == worker_path) {
      code = bytes;
    } else if (!file.path.ends_with(".png")) {
      copy += fmt::format("[{},{{type:{},text:{}}}],\n", script_string(file.path.substr(1)),
                          script_string(content_type_of(file.path)), script_string(bytes));
    }
  }
  made.worker = fmt::format("const COPY = {{version:{},policy:{},files:new Map([\n{}])}};\n{}",
                            made.etag, script_string(content_security_policy), copy, code);
  return made;
}

}  // namespace

std::optional<HttpReply> page_file(std::string_view path) {
  if (path == "/") path = index_path;
  const std::span<const PageFile> files = page_files();
  const auto file = std::ranges::find(files, path, &PageFile::path);
  if (file == files.end()) return std::nullopt;

  static const VersionedFiles versioned = make_versioned_files();
  HttpReply reply{.content_type = content_type_of(path), .etag = versioned.etag};
  if (path == index_path) {
    reply.body = versioned.index;
  } else if (path == worker_path) {
    reply.tail = std::make_shared<LastingText>(versioned.worker);
  } else {
    reply.body = file->bytes;
    reply.etag = file->etag;
  }
  return reply;
}

}  // namespace tilebout::server::net
