#pragma once

#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "engine/bots/master/learned_weights.hpp"
#include "engine/bots/network.hpp"

// Networks as bytes, on streams that the caller opens. docs/bots.md has the format. Not public.
namespace tilebout::bots {

struct BadWeights {
  std::string cause;
};

struct Trained {
  Network network;
  std::uint64_t games = 0;  // That it has learned from.
};

void write_network(const Network& network, std::uint64_t games, std::ostream& out);
Result<Trained, BadWeights> read_network(std::istream& in);

// A Learner's errors, which only further training needs. They are read into an untouched table.
void write_errors(const Table& errors, Shape shape, std::ostream& out);
[[nodiscard]] std::optional<BadWeights> read_errors(std::istream& in, Shape shape, Table& errors);

// All that further training of a network of level 6 needs. It is read into untouched weights, and
// the answer is the number of its lessons.
void write_learning(std::string_view game, const LearnedWeights& learned, std::uint64_t lessons,
                    std::ostream& out);
Result<std::uint64_t, BadWeights> read_learning(std::istream& in, std::string_view game,
                                                LearnedWeights& learned);

}  // namespace tilebout::bots
