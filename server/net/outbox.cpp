#include "server/net/outbox.hpp"

#include <utility>

namespace tilebout::server::net {

void Outbox::speak(wire::Form form) {
  const std::scoped_lock lock{mutex_};
  if (!form_) form_ = form;
}

Outbox::Added Outbox::add(const Announcement& announcement, bool last) {
  const std::scoped_lock lock{mutex_};
  if (sealed_) return {};
  if (!form_) form_ = wire::Form::json;

  const std::string_view item = announcement.encoded(*form_);
  const bool overflowed = next_.size() + item.size() > max_bytes;
  if (overflowed) {
    const Announcement farewell = say::error(closing(make_error(
        v1::ERROR_CODE_UNAVAILABLE, "you are not reading what the server sends fast enough")));
    next_ = {};
    next_.add(farewell.encoded(*form_), *form_);
  } else {
    next_.add(item, *form_);
  }
  sealed_ = last || overflowed;
  // A writer that is stuck must hear of the end too, to start the clock on it.
  return {!std::exchange(writer_awake_, true) || sealed_, overflowed};
}

Outbox::Next Outbox::take(std::string& frame, wire::Form& form) {
  const std::scoped_lock lock{mutex_};
  if (next_.size() > 0) {
    form = *form_;
    next_.finish(frame, form);
    return Next::write_frame;
  }
  writer_awake_ = false;
  return sealed_ ? Next::close : Next::rest;
}

bool Outbox::crowded() const {
  const std::scoped_lock lock{mutex_};
  return next_.size() >= crowded_bytes;
}

bool Outbox::sealed() const {
  const std::scoped_lock lock{mutex_};
  return sealed_;
}

}  // namespace tilebout::server::net
