#pragma once

#include <cstdint>
#include <string>

#include "server/store/sqlite.hpp"

namespace tilebout::server::sqlite {

// A file that is known to be a Tilebout database of this release's schema. The constructor throws
// StartupError for any other, and leaves it untouched.
//
// It must outlive every connection to the file in this process: closing any descriptor of a file
// drops all of the process's POSIX locks on it, SQLite's included.
class File {
 public:
  enum class Use : std::uint8_t {
    serve,    // Creates or migrates it, and keeps any second server out.
    visit,    // For an operator's command, beside a server or not.
    inspect,  // Opens it only to read, and leaves its schema to the caller.
  };

  File(std::string path, Use use);

  [[nodiscard]] const std::string& path() const { return path_; }

  // The version of its schema. Throws StartupError if that is from a newer release.
  [[nodiscard]] std::int64_t known_version_in(Connection& connection) const;

  // Whether another process has a connection to it.
  [[nodiscard]] bool is_open_elsewhere() const;

  // Waits until what has been written to the file is on the disk, so that SQLite's next sync is
  // short. A failure is left for that sync to report. Any thread may call.
  void write_out() const noexcept;

 private:
  class Descriptor {
   public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }

   private:
    int number_;
  };

  [[noreturn]] void refuse(const std::string& why) const;
  void check_header(Use use) const;
  void check_schema(Use use) const;

  std::string path_;
  Descriptor descriptor_;
};

}  // namespace tilebout::server::sqlite
