#include "server/store/sqlite_checkpointer.hpp"

#include <algorithm>

#include "server/threads/thread_priority.hpp"

namespace tilebout::server::sqlite {

Checkpointer::Checkpointer(const File& file, Connection& writer)
    : file_(file), writer_(writer), helper_(file.path(), std::chrono::milliseconds{100}) {
  writer.checkpoint_by_hand(pages_);
}

void Checkpointer::after_commit() {
  // The log may have begun again.
  pass_began_at_ = std::min(pass_began_at_, pages_);
  finished_at_ = std::min(finished_at_, pages_);

  if (pass_.valid()) {
    if (pass_.wait_for(std::chrono::seconds{}) != std::future_status::ready) return;
    pass_.get();
    if (log_is_long()) finish_if_little_is_left();
  }
  if (log_is_long() || pages_ >= pass_began_at_ + pages_in_a_pass) begin_pass();
}

// SQLite syncs the file only once the whole log is in it, which would leave that to the writer.
void Checkpointer::begin_pass() {
  pass_began_at_ = pages_;
  pass_ = std::async(std::launch::async, [this] {
    yield_to_players();
    helper_.checkpoint();
    file_.write_out();
  });
}

// On a slow disk the passes may never catch up, and the log must not grow for ever.
void Checkpointer::finish_if_little_is_left() {
  constexpr int few_pages = 50;
  constexpr int most_passes = 4;
  if (pages_ - pass_began_at_ > few_pages && ++passes_of_a_long_log_ < most_passes) return;
  writer_.checkpoint();
  pass_began_at_ = finished_at_ = pages_;
  passes_of_a_long_log_ = 0;
}

}  // namespace tilebout::server::sqlite
