#include "server/store/packed_log.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "proto/codec.hpp"
#include "proto/scratchpad.hpp"
#include "server/core/storage/elements.hpp"
#include "server/store/bit_stream.hpp"

namespace tilebout::server::packed_log {
namespace {

constexpr std::uint32_t next_id_code = 0;
constexpr std::uint32_t stone_code = 1;

// It suits times of a quarter of an hour between moves.
constexpr std::uint32_t highest_order = 20;

struct PackedEvent {
  std::uint32_t seat;
  std::uint32_t code;
  std::uint32_t direction;  // One less than the protocol's number.
  std::uint32_t gap_ms;
};

// What each event is measured from.
struct Last {
  std::uint32_t at_ms = 0;
  std::array<std::uint32_t, 2> move_ids{};
};

// An event that does not fit the form comes out as another, and so fails the round trip.
PackedEvent packed(const stored::Log::Event& event, Last& last) {
  const std::uint32_t seat = event.seat() % 2;
  const std::uint32_t gap_ms = event.at_ms() - std::exchange(last.at_ms, event.at_ms());
  if (event.direction() == v1::DIRECTION_UNSPECIFIED) return {seat, stone_code, 0, gap_ms};
  const std::uint32_t rise =
      event.move_id() - std::exchange(last.move_ids.at(seat), event.move_id());
  return {seat, rise == 1 ? next_id_code : rise, static_cast<std::uint32_t>(event.direction()) - 1,
          gap_ms};
}

int best_order_for(const std::vector<PackedEvent>& events) {
  std::array<std::int64_t, highest_order + 1> sizes{};
  for (const PackedEvent& event : events) {
    for (int order = 0; order < std::ssize(sizes); ++order) {
      sizes.at(order) += BitWriter::size_of(event.gap_ms, order);
    }
  }
  return static_cast<int>(std::ranges::min_element(sizes) - sizes.begin());
}

void unpack_event(BitReader& in, int order, Last& last, std::string& log) {
  using Noted = stored::Log::Event;
  const std::uint64_t seat = in.bits(1);
  const std::uint32_t code = in.number();
  const bool is_move = code != stone_code;
  const std::uint64_t direction = is_move ? in.bits(2) + 1 : 0;
  if (is_move) last.move_ids.at(seat) += code == next_id_code ? 1 : code;
  last.at_ms += in.number(order);

  wire::Scratchpad pad;
  pad.field(stored::Log::kEntriesFieldNumber, [&] {
    pad.field(stored::Log::Entry::kEventFieldNumber, [&] {
      pad.field(Noted::kSeatFieldNumber, seat);
      pad.field(Noted::kDirectionFieldNumber, direction);
      pad.field(Noted::kAtMsFieldNumber, last.at_ms);
      if (is_move) pad.field(Noted::kMoveIdFieldNumber, last.move_ids.at(seat));
    });
  });
  log += pad.written();
}

}  // namespace

bool is_packed(std::string_view stored_log) { return stored_log.starts_with('\0'); }

std::optional<std::string> pack(std::string_view log) {
  std::string before_play;
  std::vector<PackedEvent> events;
  Last last;
  const bool readable =
      for_each_element<stored::Log::Entry>(log, [&](const stored::Log::Entry& entry) {
        if (entry.has_event()) return events.push_back(packed(entry.event(), last));
        wire::append_as_field(stored::Log::kEntriesFieldNumber, entry, before_play);
      });
  if (!readable) return std::nullopt;

  const int order = best_order_for(events);
  BitWriter out;
  out.bits(0, 8);
  out.number(static_cast<std::uint32_t>(before_play.size()));
  for (const char byte : before_play) out.bits(static_cast<unsigned char>(byte), 8);
  out.number(static_cast<std::uint32_t>(events.size()));
  out.number(order);
  for (const PackedEvent& event : events) {
    out.bits(event.seat, 1);
    out.number(event.code);
    if (event.code != stone_code) out.bits(event.direction, 2);
    out.number(event.gap_ms, order);
  }

  const journal::Log again = unpack(out.bytes());
  const bool serves = again.whole && again.bytes == log && out.bytes().size() < log.size();
  return serves ? std::optional{out.bytes()} : std::nullopt;
}

// Each turn of a loop uses up bits, so a damaged count cannot make the result large.
journal::Log unpack(std::string_view stored_log) {
  if (!is_packed(stored_log)) return {std::string{stored_log}};
  BitReader in{stored_log.substr(1)};
  std::string log;
  for (std::uint32_t left = in.number(); left > 0 && !in.failed(); --left) {
    log += static_cast<char>(in.bits(8));
  }
  const std::uint32_t events = in.number();
  const std::uint32_t order = in.number();
  Last last;
  for (std::uint32_t i = 0; i < events && order <= highest_order && !in.failed(); ++i) {
    unpack_event(in, static_cast<int>(order), last, log);
  }
  if (in.failed() || order > highest_order || in.bits_left() >= 8) {
    return {std::string{stored_log}, false};
  }
  return {std::move(log)};
}

}  // namespace tilebout::server::packed_log
