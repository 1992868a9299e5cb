// How the query threads, the memory for answers and the time of the I/O threads are shared.

#include <list>

#include "server/core/runtime/read_queue.hpp"
#include "server/net/outbox.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::server {
namespace {

using namespace std::chrono_literals;

class Reads : public ::testing::Test {
 protected:
  void ask(char share, std::optional<std::weak_ptr<const void>> client = std::nullopt) {
    queue.add({.requester = {Requester::Lane::query, {share}, std::move(client)}});
  }

  // A capital letter's reads take a hundred times as long.
  std::string served(int count) {
    std::string order;
    for (std::optional<Read> read; count-- > 0 && (read = queue.take());) {
      order += read->requester.share;
      queue.finish(read->requester, std::isupper(order.back()) != 0 ? 100ms : 1ms);
    }
    return order;
  }

  ReadQueue queue;
};

TEST_F(Reads, AreSharedByTimeAndNotByCount) {
  for (int i = 0; i < 100; ++i) ask('A');
  EXPECT_EQ(served(2), "AA");
  for (int i = 0; i < 5; ++i) ask('b');
  EXPECT_EQ(served(7), "bbbbbAA");
}

TEST_F(Reads, OfOneShareNeverTakeTwoThreads) {
  for (const char share : {'A', 'A', 'b'}) ask(share);
  EXPECT_EQ(queue.take()->requester.share, "A");
  EXPECT_EQ(queue.take()->requester.share, "b");
  EXPECT_FALSE(queue.take());
}

TEST_F(Reads, AreDroppedOnceTheirClientHasGoneAndLeaveNothingBehind) {
  auto client = std::make_shared<int>();
  ask('a', client);
  ask('b');
  client.reset();
  EXPECT_EQ(served(5), "b");
  EXPECT_EQ(queue.shares(), 0);
}

class Answers : public ::testing::Test {
 protected:
  using All = net::UnreadAnswers;

  bool hold(const std::string& address, std::size_t bytes, Duration at = {}) {
    All::Account& account =
        accounts.emplace_back(all, Origin{address}, [this, address] { closed += address; });
    return account.hold(bytes, Instant{} + at);
  }

  int fill(const std::string& address) {
    int held = 0;
    while (held < 1'000 && hold(address, 1 << 20)) ++held;
    return held;
  }

  Metrics metrics;
  AddressLimits limits{256, metrics};
  All all{limits, metrics};
  std::list<All::Account> accounts;
  std::string closed;
};

TEST_F(Answers, OfOneAddressAreBoundedAndLeaveRoomForSmallOnesAndOtherAddresses) {
  EXPECT_EQ(fill("a"), 4);
  EXPECT_TRUE(hold("a", 100 << 10));
  EXPECT_TRUE(hold("b", 1 << 20));
  EXPECT_EQ(closed, "");
  accounts.clear();
  EXPECT_TRUE(hold("a", 50 << 20)) << "a very large one goes out alone";
}

TEST_F(Answers, ThatAreNotBeingReadGiveWay) {
  fill("a");
  for (All::Account& account : accounts) account.note_progress(Instant{} + 1s);
  EXPECT_FALSE(hold("a", 1 << 20, 2s));
  EXPECT_TRUE(hold("a", 1 << 20, 3s));
  EXPECT_EQ(closed, "a");
}

TEST_F(Answers, OfAllAddressesAreBoundedAndTheLargestMakesRoomForANewcomer) {
  int held = 0;
  for (int address = 0; address < 64; ++address) held += fill(std::to_string(address));
  ASSERT_EQ(held, 256);
  const int newcomers = fill("new");
  EXPECT_EQ(newcomers, 1) << "only one that has over twice as much gives way";
  EXPECT_THAT(closed, ::testing::MatchesRegex("[0-9]{1,2}"));
}

TEST_F(Answers, InAnOutboxCountAgainstItsAddressUntilTheyAreOut) {
  std::list<net::Outbox> outboxes;
  const Announcement large = say::waiting(std::string(100'000, 'x'));
  const auto overflows = [&] {
    outboxes.emplace_back().count_in(all, {"a"}, [] {});
    return outboxes.back().add(large, false).overflowed;
  };
  while (outboxes.size() < 256 && !overflows()) {
  }
  EXPECT_LT(outboxes.size() * 100'000, All::max_bytes_per_address);
  for (std::string bytes; outboxes.front().take(bytes);) {
  }
  EXPECT_FALSE(overflows());
}

TEST(Pace, SlowsOneAddressByAtMostTwoSecondsAndNoOther) {
  Metrics metrics;
  AddressLimits limits{256, metrics};
  EXPECT_EQ(limits.pace({"a"}, Work::reading_messages, 300, {}), 0ms);
  EXPECT_EQ(limits.pace({"a"}, Work::reading_messages, 5, {}), 5ms);
  std::set<Duration> pauses;
  for (int i = 0; i < 256; ++i)
    pauses.insert(limits.pace({"a"}, Work::reading_messages, 9'999, {}));
  EXPECT_EQ(pauses.size(), 256) << "they are spread out";
  EXPECT_GE(*pauses.begin(), 1s);
  EXPECT_LE(*pauses.rbegin(), 2s);
  EXPECT_EQ(limits.pace({"a"}, Work::connecting, 1, {}), 0ms);
  EXPECT_EQ(limits.pace({"b"}, Work::reading_messages, 1, {}), 0ms);
  EXPECT_EQ(limits.pace({"a"}, Work::reading_messages, 1, Instant{} + 3s), 0ms);
}

}  // namespace
}  // namespace tilebout::server
