#include "server/review/reviews.hpp"

#include "server/review/dispatcher.hpp"

namespace tilebout::server::reviews {

Reviews::Reviews(const Context& context) : worker_(std::make_unique<Worker>()) {
  auto dispatcher = std::make_unique<Dispatcher>(context, *worker_);
  dispatcher_ = dispatcher.get();
  mailbox_ = context.runtime.host(std::unique_ptr<Actor<Task>>{std::move(dispatcher)});
}

Reviews::~Reviews() = default;

void Reviews::ask(Request request) {
  mailbox_->post([dispatcher = dispatcher_, request = std::move(request)]() mutable {
    dispatcher->ask(std::move(request));
  });
}

}  // namespace tilebout::server::reviews
