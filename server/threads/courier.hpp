#pragma once

#include <cstddef>
#include <functional>

namespace tilebout::server {

// The way back to the I/O threads for work that they have handed off. Any thread may call. Each
// I/O thread runs its tasks in the order given.
class Courier {
 public:
  virtual ~Courier() = default;

  // They are numbered from 0, which any other kind of thread gets too.
  [[nodiscard]] virtual std::size_t this_thread() const = 0;

  virtual void run_on(std::size_t thread, std::function<void()> task) = 0;

  // On any of them, once all of them have finished the tasks that were given before.
  virtual void run_behind_all(std::function<void()> task) = 0;
};

}  // namespace tilebout::server
