// Arrays come by the buffer protocol, so that the module is built without NumPy and works with any
// version of it. While a buffer is held, no other thread can resize or free its array.

#include "client/python/native/parts.hpp"
#include "engine/batch.hpp"

namespace tilebout::python {
namespace {

// An array's memory as exactly `count` items. It is read-only if Item is const.
template <class Item>
class Items {
 public:
  Items(const py::buffer& array, std::size_t count)
      : buffer_(array.request(!std::is_const_v<Item>)) {
    if (PyBuffer_IsContiguous(buffer_.view(), 'C') == 0 ||
        std::cmp_not_equal(buffer_.itemsize, sizeof(Item)) ||
        std::cmp_not_equal(buffer_.size, count) ||
        reinterpret_cast<std::uintptr_t>(buffer_.ptr) % alignof(Item) != 0) {
      throw py::value_error("an array has not the size, type or layout that the batch needs");
    }
  }

  std::span<Item> operator*() const {
    return {static_cast<Item*>(buffer_.ptr), static_cast<std::size_t>(buffer_.size)};
  }

 private:
  py::buffer_info buffer_;
};

using Shape = std::tuple<std::uint32_t, int, int>;  // The number of boards, a height and a width.

struct Extent {
  explicit Extent(const Shape& shape)
      : empty(accepted(Board::rectangle(std::get<1>(shape), std::get<2>(shape)))),
        boards(std::get<0>(shape)) {}

  Board empty;
  std::size_t boards;
  std::size_t cells = boards * empty.cells().size();
  std::size_t slides = boards * all_directions.size();
};

void start_games(const Shape& shape, const py::buffer& boards, const py::buffer& legal,
                 const py::buffer& dice, const py::buffer& which) {
  const Extent extent{shape};
  const Items<std::uint8_t> cells{boards, extent.cells};
  const Items<std::uint8_t> flags{legal, extent.slides};
  const Items<std::uint64_t> states{dice, extent.boards};
  const Items<const std::uint8_t> chosen{which, extent.boards};
  const py::gil_scoped_release unlocked;
  batch::start({extent.empty, *cells, *flags, *states}, *chosen);
}

bool step_games(const Shape& shape, const py::buffer& boards, const py::buffer& legal,
                const py::buffer& dice, const py::buffer& directions, const py::buffer& gained,
                const py::buffer& locked) {
  const Extent extent{shape};
  const Items<std::uint8_t> cells{boards, extent.cells};
  const Items<std::uint8_t> flags{legal, extent.slides};
  const Items<std::uint64_t> states{dice, extent.boards};
  const Items<const std::uint8_t> ways{directions, extent.boards};
  const Items<std::int64_t> points{gained, extent.boards};
  const Items<std::uint8_t> ended{locked, extent.boards};
  const py::gil_scoped_release unlocked;
  return batch::step({extent.empty, *cells, *flags, *states}, *ways, *points, *ended);
}

bool slide_boards(const Shape& shape, const py::buffer& boards, const py::buffer& slid,
                  const py::buffer& gained, const py::buffer& legal) {
  const Extent extent{shape};
  const Items<const std::uint8_t> before{boards, extent.cells};
  const Items<std::uint8_t> after{slid, extent.cells * all_directions.size()};
  const Items<std::int64_t> points{gained, extent.slides};
  const Items<std::uint8_t> flags{legal, extent.slides};
  const py::gil_scoped_release unlocked;
  return batch::slide_each_way(extent.empty, *before, *after, *points, *flags);
}

}  // namespace

void bind_batches(py::module_& engine) {
  engine.attr("HIGHEST_RANK") = batch::highest_rank;
  engine.def("start_games", &start_games);
  engine.def("step_games", &step_games);
  engine.def("slide_each_way", &slide_boards);
}

}  // namespace tilebout::python
