#pragma once

#include <future>

#include "server/store/sqlite_file.hpp"

namespace tilebout::server::sqlite {

// Folds the write-ahead log into the file on another thread, since the wait for the disk would hold
// up every match. It works in short passes, because the kernel keeps the core for milliseconds
// while it writes out a long log.
//
// The log begins again only once all of it is folded in, and under steady commits only the writer
// can get that far. So when the log is long, passes follow one another until one leaves only a few
// pages, and the writer folds those.
class Checkpointer {
 public:
  static constexpr int pages_in_a_pass = 1'000;

  // 40 MB. The writer's part costs three waits for the disk however few pages it has, so it is
  // rare.
  static constexpr int pages_in_a_long_log = 10'000;

  // Both outlive this.
  Checkpointer(const File& file, Connection& writer);

  // On the writer's thread.
  void after_commit();

 private:
  [[nodiscard]] bool log_is_long() const { return pages_ >= finished_at_ + pages_in_a_long_log; }
  void begin_pass();
  void finish_if_little_is_left();

  const File& file_;
  Connection& writer_;
  Connection helper_;

  // The log's length now, when the last pass began, and when the writer last did its part.
  int pages_ = 0;
  int pass_began_at_ = 0;
  int finished_at_ = 0;

  int passes_of_a_long_log_ = 0;
  std::future<void> pass_;
};

}  // namespace tilebout::server::sqlite
