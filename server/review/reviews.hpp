#pragma once

#include <memory>

#include "server/core/runtime/context.hpp"
#include "server/review/request.hpp"

namespace tilebout::server::reviews {

class Dispatcher;
class Worker;

// The server's reviews of finished games. docs/architecture.md says how the parts fit together.
class Reviews {
 public:
  // Destroy it only once the context's runtime has stopped.
  explicit Reviews(const Context& context);
  ~Reviews();

  // For any thread. The answer comes once, on any thread.
  void ask(Request request);

 private:
  std::unique_ptr<Worker> worker_;
  Dispatcher* dispatcher_ = nullptr;  // The mailbox owns it.
  std::shared_ptr<Mailbox<Task>> mailbox_;
};

}  // namespace tilebout::server::reviews
