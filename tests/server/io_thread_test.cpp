// The I/O threads: their channels, their ticks, and the strands that they share.

#include "server/net/io_thread.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <future>
#include <latch>

#include "proto/web_socket_frames.hpp"
#include "server/net/channel.hpp"
#include "server/net/strand_host.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::server::net {
namespace {

using namespace std::chrono_literals;

// A channel that tells whenever input comes, and its other end.
class WatchedChannel final : public Channel {
 public:
  static std::shared_ptr<WatchedChannel> on(IoThread& thread) {
    std::array<int, 2> ends{};
    EXPECT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    return std::make_shared<WatchedChannel>(thread, ends);
  }

  WatchedChannel(IoThread& thread, std::array<int, 2> ends)
      : Channel(thread, {ends[0], nullptr}), peer(ends[1]) {}
  WatchedChannel(const WatchedChannel&) = delete;
  WatchedChannel& operator=(const WatchedChannel&) = delete;
  ~WatchedChannel() override { ::close(peer); }

  void keep_reading() {
    await_input(asio::buffer(room_), [this](ErrorCode error, std::size_t size) {
      bytes_read += size;
      bytes_read.notify_all();
      if (!error) keep_reading();
    });
  }

  using Channel::outbox;
  using Channel::writing;

  const int peer;
  std::atomic<std::size_t> bytes_read = 0;

 private:
  void on_control_frame() override {}
  void on_surplus_input(std::size_t /*bytes*/) override {}
  void on_hang_up() override {}
  void on_input() override {}
  void on_out_of_input() override {}
  void on_written(ErrorCode error) override { EXPECT_FALSE(error); }
  void on_drained() override {}

  std::array<char, 16> room_{};
};

// Their ticks are so long that a test never sees one end, or else the usual length.
class IoThreads : public ::testing::Test {
 protected:
  static constexpr Clock::duration endless = 24h * 365 * 100;

  void TearDown() override {
    for (IoThread& thread : threads_) thread.stop();
    for (IoThread& thread : threads_) thread.clear();
    channels_.clear();
  }

  IoThread& started(Clock::duration tick) {
    IoThread& thread =
        threads_.emplace_back(threads_.size(), Ticks{tick}, [](const auto& serve) { serve(); });
    thread.start();
    return thread;
  }

  WatchedChannel& channel_on(IoThread& thread) {
    run_on(thread, [&] { channels_.emplace_back(WatchedChannel::on(thread))->keep_reading(); });
    return *channels_.back();
  }

  static void run_on(IoThread& thread, const std::function<void()>& work) {
    std::packaged_task<void()> task{work};
    const std::future<void> done = task.get_future();
    thread.post(std::move(task));
    done.wait();
  }

  static void send_and_await(WatchedChannel& channel, std::size_t count) {
    const std::size_t wanted = channel.bytes_read + count;
    ASSERT_EQ(::send(channel.peer, std::string(count, 'x').data(), count, 0), count);
    for (std::size_t read; (read = channel.bytes_read) < wanted;) channel.bytes_read.wait(read);
  }

 private:
  std::deque<IoThread> threads_;
  std::vector<std::shared_ptr<WatchedChannel>> channels_;
};

TEST_F(IoThreads, ServeAQuietSocketAtOnceAndBusyOnesAtTheNextTick) {
  IoThread& thread = started(endless);
  WatchedChannel& channel = channel_on(thread);
  send_and_await(channel, 1);
  for (int i = 0; i < 9; ++i) {
    ::send(channel.peer, "x", 1, 0);
    std::this_thread::sleep_for(10ms);
    run_on(thread, [] {});
  }
  EXPECT_LT(channel.bytes_read, 10);
}

TEST_F(IoThreads, ReadAllThatCameThoughItTakesManyReadsAndOnlyOneEventTellsOfIt) {
  IoThread& thread = started(2ms);
  std::vector<WatchedChannel*> all;
  all.reserve(300);
  for (int i = 0; i < 300; ++i) all.push_back(&channel_on(thread));
  run_on(thread, [&] {
    for (const WatchedChannel* channel : all)
      ::send(channel->peer, std::string(160, 'x').data(), 160, 0);
  });
  for (const WatchedChannel* channel : all) {
    for (std::size_t read; (read = channel->bytes_read) < 160;) channel->bytes_read.wait(read);
  }
  send_and_await(*all.front(), 16);
  EXPECT_EQ(all.front()->bytes_read, 176);
}

TEST_F(IoThreads, GiveASocketThatNeverRunsDryNoMoreReadsAsTimeGoesBy) {
  IoThread& thread = started(1ns);
  WatchedChannel& channel = channel_on(thread);
  std::size_t most_in_a_turn = 0;
  std::promise<void> over;
  std::function<void(int, std::size_t)> turn = [&](int number, std::size_t read_before) {
    most_in_a_turn = std::max(most_in_a_turn, channel.bytes_read - read_before);
    if (number == 60) return over.set_value();
    ::send(channel.peer, std::string(1'024, 'x').data(), 1'024, MSG_DONTWAIT);
    thread.post([&, number, read = channel.bytes_read.load()] { turn(number + 1, read); });
  };
  thread.post([&] { turn(0, 0); });
  over.get_future().wait();
  TearDown();
  EXPECT_GT(most_in_a_turn, 0);
  EXPECT_LE(most_in_a_turn, 3 * 16);
}

TEST_F(IoThreads, KeepWhatTheSocketHasNoRoomForAndKeepTheOrder) {
  IoThread& thread = started(2ms);
  WatchedChannel& channel = channel_on(thread);
  const auto numbered = [](int i) { return std::to_string(i) + std::string(20'000, '.'); };
  int added = 0;
  run_on(thread, [&] {
    channel.outbox().speak(wire::Form::binary);
    while (!channel.writing()) {
      EXPECT_TRUE(channel.outbox().add(say::waiting(numbered(added++)), false).needs_flush);
      channel.write();
    }
    EXPECT_FALSE(channel.outbox().add(say::waiting(numbered(added++)), false).needs_flush);
    channel.write_for_beast(wire::frame_header(wire::Opcode::ping, 0, false),
                            [&](ErrorCode /*error*/, std::size_t /*size*/) { channel.shut(); });
  });

  std::string heard(Outbox::max_bytes * 8, '\0');
  heard.resize(::recv(channel.peer, heard.data(), heard.size(), MSG_WAITALL));
  std::string_view rest = heard;
  for (int i = 0; i < added; ++i) {
    v1::ServerFrame frame;
    ASSERT_TRUE(
        decode_server_frame(wire::take_frame(rest).value().payload, wire::Form::binary, frame));
    EXPECT_EQ(frame.messages(0).waiting().code(), numbered(i));
  }
  EXPECT_EQ(wire::take_frame(rest).value().opcode, wire::Opcode::ping);
}

TEST_F(IoThreads, HandAChannelOnWithoutLosingItsInputOrItsWork) {
  constexpr std::size_t moves = 500;
  const std::array threads{&started(1ns), &started(1ns), &started(1ns)};
  WatchedChannel& channel = channel_on(*threads[0]);
  std::latch all_done{moves};
  std::size_t ran_at_home = 0;
  for (std::size_t i = 0; i < moves; ++i) {
    ASSERT_EQ(::send(channel.peer, "x", 1, 0), 1);
    channel.post([&, i] {
      ran_at_home += channel.is_here() ? 1 : 0;
      channel.move_to(*threads.at(i % threads.size()));
      all_done.count_down();
    });
  }
  all_done.wait();
  EXPECT_EQ(ran_at_home, moves);
  for (std::size_t read; (read = channel.bytes_read) < moves;) channel.bytes_read.wait(read);
  send_and_await(channel, 1);
  EXPECT_EQ(channel.bytes_read, moves + 1);
}

class RunsTasks final : public Actor<Task> {
 public:
  void receive(Task&& task, Instant /*now*/) override { task(); }
  void wake(Instant /*now*/) override {}
  [[nodiscard]] std::optional<Instant> next_wake() const override { return std::nullopt; }
};

TEST_F(IoThreads, RunAnIdleActorWhereItsMessageIsAndNeverWithinItself) {
  IoThread& home = started(2ms);
  IoThread& other = started(2ms);
  const auto actor = StrandHost<Task>::start(home, std::make_unique<RunsTasks>());
  run_on(home, [] {});
  std::vector<IoThread*> ran_on;
  const Task note = [&] { ran_on.push_back(IoThread::current()); };
  run_on(other, [&] {
    actor->dispatch([&] {
      actor->dispatch(Task{note});
      note();
    });
  });
  run_on(home, [] {});
  EXPECT_EQ(ran_on, (std::vector{&other, &home}));
}

TEST_F(IoThreads, GiveAnActorEachSendersMessagesOneAtATimeAndInOrder) {
  constexpr int each = 5'000;
  const auto actor = StrandHost<Task>::start(started(2ms), std::make_unique<RunsTasks>());
  std::array<int, 3> next{};
  int in_order = 0;
  std::latch all_done{next.size()};
  for (int& expected : next) {
    started(2ms).post([&] {
      for (int i = 0; i < each; ++i) {
        Task task = [&, i] { in_order += expected++ == i ? 1 : 0; };
        i % 7 == 0 ? actor->post(std::move(task)) : actor->dispatch(std::move(task));
      }
      actor->post([&] { all_done.count_down(); });
    });
  }
  all_done.wait();
  TearDown();
  EXPECT_EQ(in_order, 3 * each);
}

}  // namespace
}  // namespace tilebout::server::net
