#include "server/net/flusher.hpp"

#include "server/net/channel.hpp"

namespace tilebout::server::net {

void Flusher::add(std::shared_ptr<Channel> channel, Priority priority) {
  const std::scoped_lock lock{mutex_};
  priority == Priority::at_once ? at_once_.push_back(std::move(channel))
                                : when_free_.push_back(std::move(channel));
  if (!std::exchange(posted_, true)) asio::post(io_, [this] { run(); });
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
    if (posted_) asio::post(io_, [this] { run(); });
  }
  for (const auto& channel : channels) channel->flush();
}

}  // namespace tilebout::server::net
