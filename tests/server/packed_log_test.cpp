#include "server/store/packed_log.hpp"

#include "server/store/bit_stream.hpp"
#include "tests/support/logged_match.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

namespace packed_log = server::packed_log;

struct TrueLog {
  std::string bytes;
  int moves;
};

TrueLog true_log(Mode mode, std::uint64_t game, Habits habits = {}) {
  server::StoredMatch match{
      .opening = opening_for("00ff", mode, {server::PlayerId{1}, server::PlayerId{2}}, game)};
  const int moves = play_to_the_end(match, game, habits);
  return {match.log, moves};
}

// Enough moves that packing pays, and then `more`.
std::string log_that_ends_with(const std::string& more) {
  std::string entries = "{start: {}}";
  for (int id = 1; id <= 20; ++id) {
    entries += ", {event: {direction: 1, atMs: 50, moveId: " + std::to_string(id) + "}}";
  }
  return parsed<server::stored::Log>("{entries: [" + entries + ", " + more + "]}")
      .SerializeAsString();
}

TEST(BitStream, GivesBackEveryNumberInTheSizeThatItPromised) {
  for (int order = 0; order < 32; ++order) {
    for (const std::uint32_t number : {0U, 1U, 2U, 255U, 256U, 1U << 31, ~0U}) {
      server::BitWriter out;
      out.number(number, order);
      server::BitReader in{out.bytes()};
      EXPECT_EQ(in.number(order), number);
      EXPECT_FALSE(in.failed());
      EXPECT_EQ(out.bytes().size() * 8 - in.bits_left(), server::BitWriter::size_of(number, order));
    }
  }
}

TEST(PackedLog, GivesTheSameBytesBackFromUnderThreeAMoveAtAnyPace) {
  constexpr int for_both_entropies = 96;
  for (const Mode mode : all_modes) {
    for (const Habits habits : {Habits{60ms}, Habits{400ms}, Habits{8s}, Habits{400ms, 3}}) {
      for (std::uint64_t game = 0; game < 5; ++game) {
        const TrueLog log = true_log(mode, game, habits);
        const std::string packed = packed_log::pack(log.bytes).value();
        EXPECT_TRUE(packed_log::is_packed(packed));
        EXPECT_EQ(packed_log::unpack(packed).bytes, log.bytes);
        EXPECT_LE(packed.size(), for_both_entropies + 3 * log.moves) << game;
      }
    }
  }
}

// If this fails, the logs in every database have become unreadable.
TEST(PackedLog, HasAFormThatNeverChanges) {
  const std::string log =
      parsed<server::stored::Log>(
          "{entries: [{start: {}}, {event: {seat: 1, direction: 4, atMs: 5, moveId: 1}},"
          " {event: {atMs: 5}}, {event: {seat: 1, direction: 2, atMs: 8, moveId: 3}}]}")
          .SerializeAsString();
  server::BitWriter expected;
  for (const char bit : std::string_view{"00000000  00101 00001010 00000010 00010010 00000000"
                                         "  00100  010  1 1 11 0111  0 010 10  1 011 01 0101"}) {
    if (bit != ' ') expected.bits(bit == '1' ? 1 : 0, 1);
  }
  EXPECT_EQ(packed_log::unpack(expected.bytes()).bytes, log);
  EXPECT_EQ(packed_log::pack(log), expected.bytes());
}

TEST(PackedLog, TakesTheHighestTimeAndId) {
  const std::string log =
      log_that_ends_with("{event: {seat: 1, direction: 3, atMs: 4294967295, moveId: 4294967295}}");
  EXPECT_EQ(packed_log::unpack(packed_log::pack(log).value()).bytes, log);
}

TEST(PackedLog, IsNotMadeOfALogThatItCouldNotGiveBack) {
  ASSERT_TRUE(packed_log::pack(log_that_ends_with("{event: {atMs: 60}}")));
  for (const char* odd : {"{event: {seat: 2, direction: 1, atMs: 60, moveId: 21}}",
                          "{event: {direction: 9, atMs: 60, moveId: 21}}",
                          "{event: {direction: 1, atMs: 60, moveId: 20}}",
                          "{event: {atMs: 60, moveId: 21}}", "{start: {}}"}) {
    EXPECT_FALSE(packed_log::pack(log_that_ends_with(odd))) << odd;
  }
  const std::string log = true_log(Mode::race, 0).bytes;
  EXPECT_FALSE(packed_log::pack(log.substr(0, log.size() - 1)));
  EXPECT_FALSE(packed_log::pack(packed_log::pack(log).value()));
  EXPECT_FALSE(packed_log::pack(""));
}

TEST(PackedLog, ThatIsCutShortOrTooLongIsNotWhole) {
  const std::string packed = packed_log::pack(true_log(Mode::battle, 0).bytes).value();
  for (std::size_t size = 1; size < packed.size(); ++size) {
    EXPECT_FALSE(packed_log::unpack(packed.substr(0, size)).whole) << size;
  }
  EXPECT_FALSE(packed_log::unpack(packed + 'x').whole);
}

TEST(PackedLog, ThatIsGarbledUnpacksToABoundedSize) {
  constexpr std::size_t most_growth = 64;
  const std::string packed = packed_log::pack(true_log(Mode::duel, 0).bytes).value();
  for (std::size_t at = 1; at < packed.size(); ++at) {
    for (const char filler : {'\0', '\xff'}) {
      std::string garbled = packed;
      garbled.replace(at, 4, 4, filler);
      EXPECT_LE(packed_log::unpack(garbled).bytes.size(), most_growth * garbled.size());
    }
  }
}

}  // namespace
}  // namespace tilebout::testing
