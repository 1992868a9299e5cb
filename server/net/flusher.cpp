#include "server/net/flusher.hpp"

#include "server/net/channel.hpp"
#include "server/net/io_thread.hpp"

namespace tilebout::server::net {

// Another I/O thread first finishes its own work at hand, or it would wake this one for each few.
void Flusher::add(std::shared_ptr<Channel> channel, Priority priority) {
  const std::scoped_lock lock{mutex_};
  priority == Priority::at_once ? at_once_.push_back(std::move(channel))
                                : when_free_.push_back(std::move(channel));
  if (std::exchange(posted_, true)) return;
  IoThread* const adder = IoThread::current();
  (adder != nullptr ? *adder : thread_).post([this] {
    asio::dispatch(thread_.executor(), [this] { run(); });
  });
}

void Flusher::clear() {
  at_once_.clear();
  when_free_.clear();
}

void Flusher::run() {
  std::vector<std::shared_ptr<Channel>> channels;
  {
    const std::scoped_lock lock{mutex_};
    channels.reserve(at_once_.size() + spectators_at_a_time);
    channels.swap(at_once_);
    for (std::size_t i = 0; i < spectators_at_a_time && !when_free_.empty(); ++i) {
      channels.push_back(std::move(when_free_.front()));
      when_free_.pop_front();
    }
    posted_ = !when_free_.empty();
    if (posted_) thread_.post([this] { run(); });
  }
  // In two passes, since the kernel's code for a send pushes OpenSSL's out of the cache.
  for (const auto& channel : channels) {
    if (channel->is_here()) channel->take_output();
  }
  for (const auto& channel : channels) channel->dispatch([&it = *channel] { it.write(); });
}

}  // namespace tilebout::server::net
