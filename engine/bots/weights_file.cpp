#include "engine/bots/weights_file.hpp"

#include <cmath>
#include <cstring>

#include "engine/chance.hpp"

namespace tilebout::bots {
namespace {

constexpr std::string_view magic = "tilebout weights";
constexpr std::uint32_t format_version = 1;

// Most of a table is zero, so each group is a bit for each of its floats, and those that are not.
constexpr std::size_t group_floats = 64;
constexpr std::size_t block_floats = 1 << 16;
constexpr std::size_t max_block_bytes = block_floats * 4 + block_floats / 8;

enum class Content : std::uint8_t { network = 1, errors = 2, learning = 3 };

struct Heading {
  Content content;
  Shape shape;
  std::uint64_t games;
};

template <class Number>
void put(Number number, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

// Throws BadWeights, as do the readers below. The functions of the header catch it.
template <class Number>
Number take(std::string_view& bytes) {
  if (bytes.size() < sizeof(Number)) throw BadWeights{"it is damaged: a block is too short"};
  Number number;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

// Each block's checksum covers the one before, so that none can be lost or change places.
class BlockWriter {
 public:
  explicit BlockWriter(std::ostream& out) : out_(out) {
    std::string start{magic};
    put(format_version, start);
    out << start;
  }

  void write(const std::string& block) {
    std::string size;
    put(static_cast<std::uint32_t>(block.size()), size);
    checksum_ = sha256(checksum_ + block);
    out_ << size << block << checksum_;
  }

 private:
  std::ostream& out_;
  std::string checksum_;
};

class BlockReader {
 public:
  explicit BlockReader(std::istream& in) : in_(in) {
    std::string start(magic.size(), '\0');
    in.read(start.data(), std::ssize(start));
    if (start != magic) throw BadWeights{"it is not a file that `tilebout train` wrote"};
    if (const std::uint32_t version = number(); version != format_version) {
      throw BadWeights{"its format has version " + std::to_string(version) +
                       ", from a newer release; this one knows " + std::to_string(format_version)};
    }
  }

  std::string read() {
    const std::uint32_t size = number();
    if (size > max_block_bytes) throw BadWeights{"it is damaged: a block is too long"};
    std::string block = bytes(size);
    checksum_ = sha256(checksum_ + block);
    if (bytes(checksum_.size()) != checksum_)
      throw BadWeights{"it is damaged: a checksum is wrong"};
    return block;
  }

  void require_end() {
    if (in_.peek() != std::istream::traits_type::eof()) {
      throw BadWeights{"it is damaged: it goes on past its end"};
    }
  }

 private:
  std::string bytes(std::size_t count) {
    std::string some(count, '\0');
    if (!in_.read(some.data(), std::ssize(some))) throw BadWeights{"it is cut short"};
    return some;
  }

  std::uint32_t number() {
    const std::string four = bytes(4);
    std::string_view rest = four;
    return take<std::uint32_t>(rest);
  }

  std::istream& in_;
  std::string checksum_;
};

void write_heading(const Heading& heading, BlockWriter& writer) {
  std::string block;
  put(heading.content, block);
  put(heading.shape, block);
  put(heading.games, block);
  writer.write(block);
}

void write_table(const Table& table, BlockWriter& writer) {
  std::string block;
  for (std::size_t start = 0; start < table.size(); start += block_floats) {
    block.clear();
    for (std::size_t group = start; group < start + block_floats; group += group_floats) {
      std::uint64_t present = 0;
      for (std::size_t i = 0; i < group_floats && group + i < table.size(); ++i) {
        present |= static_cast<std::uint64_t>(table[group + i] != 0) << i;
      }
      put(present, block);
      for (; present != 0; present &= present - 1)
        put(table[group + std::countr_zero(present)], block);
    }
    writer.write(block);
  }
}

void write_file(const Heading& heading, const Table& table, std::ostream& out) {
  BlockWriter writer{out};
  write_heading(heading, writer);
  write_table(table, writer);
}

Heading read_heading(BlockReader& reader, Content wanted) {
  const std::string block = reader.read();
  std::string_view rest = block;
  const Heading heading{take<Content>(rest), take<Shape>(rest), take<std::uint64_t>(rest)};
  if (heading.content != wanted) {
    if (wanted == Content::learning) throw BadWeights{"it is not from `train --game`"};
    if (heading.content == Content::learning) throw BadWeights{"it is from `train --game`"};
    throw BadWeights{wanted == Content::network ? "it holds a training's state, and no weights"
                                                : "it holds no training's state"};
  }
  if (heading.shape != Shape::small && heading.shape != Shape::large) {
    throw BadWeights{"its network has a shape from a newer release"};
  }
  return heading;
}

void read_table(BlockReader& reader, Table& table) {
  for (std::size_t start = 0; start < table.size(); start += block_floats) {
    const std::string block = reader.read();
    std::string_view rest = block;
    for (std::size_t group = start; group < start + block_floats; group += group_floats) {
      for (auto present = take<std::uint64_t>(rest); present != 0; present &= present - 1) {
        const auto value = take<float>(rest);
        if (!std::isfinite(value)) throw BadWeights{"it is damaged: a weight is no number"};
        const std::size_t index = group + std::countr_zero(present);
        if (index >= table.size()) throw BadWeights{"it is damaged: it has too many weights"};
        table.set(index, value);
      }
    }
  }
}

}  // namespace

void write_network(const Network& network, std::uint64_t games, std::ostream& out) {
  write_file({Content::network, network.shape(), games}, network.weights(), out);
}

Result<Trained, BadWeights> read_network(std::istream& in) {
  try {
    BlockReader reader{in};
    const Heading heading = read_heading(reader, Content::network);
    Trained trained{Network{heading.shape}, heading.games};
    read_table(reader, trained.network.weights());
    reader.require_end();
    return trained;
  } catch (const BadWeights& bad) {
    return bad;
  }
}

void write_errors(const Table& errors, Shape shape, std::ostream& out) {
  write_file({Content::errors, shape}, errors, out);
}

std::optional<BadWeights> read_errors(std::istream& in, Shape shape, Table& errors) {
  try {
    BlockReader reader{in};
    if (read_heading(reader, Content::errors).shape != shape) {
      return BadWeights{"it is for a network of another shape"};
    }
    read_table(reader, errors);
    reader.require_end();
    return std::nullopt;
  } catch (const BadWeights& bad) {
    return bad;
  }
}

void write_learning(std::string_view game, const LearnedWeights& learned, std::uint64_t lessons,
                    std::ostream& out) {
  BlockWriter writer{out};
  write_heading({Content::learning, Shape::large, lessons}, writer);
  writer.write(std::string{game});
  write_table(learned.weights(), writer);
  write_table(learned.errors(), writer);
}

Result<std::uint64_t, BadWeights> read_learning(std::istream& in, std::string_view game,
                                                LearnedWeights& learned) {
  try {
    BlockReader reader{in};
    const Heading heading = read_heading(reader, Content::learning);
    if (reader.read() != game) return BadWeights{"it is for another --game"};
    read_table(reader, learned.weights());
    read_table(reader, learned.errors());
    reader.require_end();
    return heading.games;
  } catch (const BadWeights& bad) {
    return bad;
  }
}

}  // namespace tilebout::bots
