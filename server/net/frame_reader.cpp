#include "server/net/frame_reader.hpp"

#include "engine/check.hpp"

namespace tilebout::server::net {
namespace {

// Most messages fit.
constexpr std::size_t read_chunk = 256;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own.
thread_local std::unique_ptr<FrameReader> spare_reader;

// Beast has no way to open a stream but a handshake.
boost::beast::websocket::request_type any_upgrade() {
  using boost::beast::http::field;
  boost::beast::websocket::request_type request{boost::beast::http::verb::get, "/", 11};
  request.set(field::host, "spare");
  request.set(field::connection, "upgrade");
  request.set(field::upgrade, "websocket");
  request.set(field::sec_websocket_version, "13");
  request.set(field::sec_websocket_key, "AAAAAAAAAAAAAAAAAAAAAA==");
  return request;
}

}  // namespace

// Beast reads empty fragments without a word, so only this can tell of them. What stays over is
// more than the largest message and all that is read ahead, so the reader never becomes clean
// again.
void FrameReader::Layer::note_input(std::size_t size) {
  constexpr std::size_t stays_over = 16 << 10;
  constexpr std::size_t told_at_a_time = 4 << 10;
  bytes_over += size;
  if (bytes_over < stays_over + told_at_a_time) return;
  bytes_over -= told_at_a_time;
  channel->on_surplus_input(told_at_a_time);
}

FrameReader::FrameReader(Channel& channel) : stream_(Layer{channel.thread().executor(), &channel}) {
  using boost::beast::websocket::frame_type;
  stream_.read_message_max(0);  // We count, to be able to say why we close.
  stream_.control_callback([this](frame_type type, boost::beast::string_view payload) {
    if (type != frame_type::close) account_for_frame(payload.size());
    stream_.next_layer().channel->on_control_frame();
  });
}

std::unique_ptr<FrameReader> FrameReader::borrow(Channel& channel) {
  if (spare_reader) {
    spare_reader->stream_.next_layer().channel = &channel;
    return std::move(spare_reader);
  }
  static const auto upgrade = any_upgrade();
  auto reader = std::make_unique<FrameReader>(channel);
  reader->stream_.accept(upgrade);
  return reader;
}

void FrameReader::give_back(std::unique_ptr<FrameReader> reader) {
  TILEBOUT_CHECK(reader->is_clean() && reader->message_.size() == 0);
  reader->stream_.next_layer().channel = nullptr;
  if (!spare_reader) spare_reader = std::move(reader);
}

asio::mutable_buffer FrameReader::room() { return message_.prepare(read_chunk); }

void FrameReader::end_message() {
  account_for_frame(message_.size());
  message_.clear();
  if (message_.capacity() > 4 * read_chunk) message_.shrink_to_fit();
}

// A client's header has two bytes and a mask, and from 126 on two more for the length.
void FrameReader::account_for_frame(std::size_t payload_size) {
  stream_.next_layer().bytes_over -= payload_size + (payload_size < 126 ? 6 : 8);
}

}  // namespace tilebout::server::net
