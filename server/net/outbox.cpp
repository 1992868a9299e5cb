#include "server/net/outbox.hpp"

#include <utility>

#include "proto/web_socket_frames.hpp"

namespace tilebout::server::net {

void Outbox::count_in(UnreadAnswers& all, const Origin& origin, std::function<void()> close) {
  account_ = std::make_unique<UnreadAnswers::Account>(all, origin, std::move(close));
}

void Outbox::speak(wire::Form form) {
  if (spoken_) return;
  const std::scoped_lock lock{mutex_};
  if (!form_) form_ = form;
  spoken_ = true;
}

Outbox::Added Outbox::add(const Announcement& announcement, bool last) {
  const std::scoped_lock lock{mutex_};
  if (sealed_) return {};
  if (!form_) form_ = wire::Form::json;

  const std::string_view item = announcement.encoded(*form_);
  const bool overflowed = !has_room_for(item.size());
  if (overflowed) {
    const Announcement farewell = say::error(closing(make_error(
        v1::ERROR_CODE_UNAVAILABLE, "you are not reading what the server sends fast enough")));
    bytes_.resize(whole_);
    add_item(farewell.encoded(*form_));
  } else {
    add_item(item);
  }
  if (last || overflowed) sealed_ = true;
  if (bytes_.size() >= (being_written_ > 0 ? crowded_bytes_behind_a_write : crowded_bytes))
    crowded_ = true;
  return {!std::exchange(will_be_taken_, true), overflowed};
}

void Outbox::add_bytes(std::string_view bytes, bool last) {
  const std::scoped_lock lock{mutex_};
  end_frame();
  whole_ = bytes_.append(bytes).size();
  if (last) sealed_ = true;
  will_be_taken_ = true;
}

bool Outbox::take(std::string& bytes) {
  const std::scoped_lock lock{mutex_};
  end_frame();
  bytes.clear();
  bytes.swap(bytes_);
  note_taken(bytes.size());
  whole_ = 0;
  if (crowded_) crowded_ = false;
  will_be_taken_ = !bytes.empty();
  return will_be_taken_;
}

bool Outbox::has_room_for(std::size_t more) {
  if (bytes_.size() + more > max_bytes) return false;
  const std::size_t needed = being_written_ + bytes_.size() + more;
  if (needed <= room_ || !account_) return true;
  const std::size_t room = needed + needed / 4;
  // A string may have twice the memory that it uses.
  if (!account_->hold(2 * room, std::chrono::steady_clock::now())) return false;
  room_ = room;
  return true;
}

void Outbox::note_taken(std::size_t bytes) {
  being_written_ = bytes;
  if (room_ == uncounted_bytes) return;
  if (bytes > uncounted_bytes) return account_->note_progress(std::chrono::steady_clock::now());
  account_->release();
  room_ = uncounted_bytes;
}

void Outbox::add_item(std::string_view item) {
  // With room for the frame's header and end, and for a delta or two that follow.
  if (bytes_.empty()) bytes_.reserve(item.size() + 80);
  if (*form_ == wire::Form::json) {
    constexpr wire::FrameJoints joints = wire::frame_joints(wire::Form::json);
    bytes_ += bytes_.size() == whole_ ? joints.before : joints.between;
  }
  bytes_ += item;
}

void Outbox::end_frame() {
  if (bytes_.size() == whole_) return;
  const bool text = *form_ == wire::Form::json;
  if (text) bytes_ += wire::frame_joints(wire::Form::json).after;
  bytes_.insert(whole_, wire::frame_header(text ? wire::Opcode::text : wire::Opcode::binary,
                                           bytes_.size() - whole_, false));
  whole_ = bytes_.size();
}

}  // namespace tilebout::server::net
