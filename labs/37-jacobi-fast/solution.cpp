// Highway compiles this file once for each instruction set, and picks the best when it runs. For
// that, the build sets HWY_TARGET_INCLUDE to the file's own path.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/foreach_target.h>
// The other headers must come after that one.
#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace fast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::FixedTag<double, HWY_LANES(double)>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr int lanes = HWY_LANES(double);

constexpr int most_depth = 28;  // Steps in one pass over memory, and so the halos' depth.
constexpr int strip = 512;      // Columns that a pass takes at a time.
constexpr int band = 4;         // Rows that take a step together.
using Line = std::array<double, strip + 2 * most_depth>;

HWY_INLINE void copy(const double* from, int count, double* to) {
  int k = 0;
  for (; k + lanes <= count; k += lanes) hn::StoreU(hn::LoadU(tag, from + k), tag, to + k);
  for (; k < count; ++k) to[k] = from[k];
}

/// A tile with halos that are `depth` deep. Inner cells count from 0.
struct Region {
  Region(std::span<double> cells, int row_count, int col_count, MPI_Comm comm)
      : tile(cells), rows(row_count), cols(col_count), grid(comm) {
    MPI_Cart_shift(grid, 0, 1, &up, &down);
    MPI_Cart_shift(grid, 1, 1, &left, &right);
  }

  /// How far the data reaches past an edge: a halo, or just the boundary.
  [[nodiscard]] int reach(int neighbour) const { return neighbour == MPI_PROC_NULL ? 1 : depth; }

  /// Row i, from its first inner cell on.
  double* row(int i) {
    const std::ptrdiff_t width = cols + 2;
    if (i < 0 && up != MPI_PROC_NULL) return &above[(depth + i) * width + 1];
    if (i >= rows && down != MPI_PROC_NULL) return &below[(i - rows) * width + 1];
    return &tile[(i + 1) * width + 1];
  }

  /// Row i of the columns before the tile's first, or behind its last.
  double* side(std::vector<double>& columns, int i) const {
    return &columns[static_cast<std::size_t>(i + depth) * depth];
  }

  void shift(const double* sent, int to, std::vector<double>& received, int from) const {
    const int count = static_cast<int>(received.size());
    MPI_Sendrecv(sent, count, MPI_DOUBLE, to, 0, received.data(), count, MPI_DOUBLE, from, 0, grid,
                 MPI_STATUS_IGNORE);
  }

  /// Rows go first. The columns then include the new rows, which brings the corners along.
  void exchange(int steps) {
    depth = steps;
    above.resize(static_cast<std::size_t>(depth) * (cols + 2));
    below.resize(above.size());
    shift(row(0) - 1, up, below, down);
    shift(row(rows - depth) - 1, down, above, up);

    for (auto* columns : {&before, &behind, &packed})
      columns->resize(static_cast<std::size_t>(depth) * (rows + 2 * depth));
    const auto shift_columns = [&](int first, int to, std::vector<double>& received, int from) {
      for (int i = -reach(up); i < rows + reach(down) && to != MPI_PROC_NULL; ++i)
        std::copy_n(row(i) + first, depth, side(packed, i));
      shift(packed.data(), to, received, from);
    };
    shift_columns(0, left, behind, right);
    shift_columns(cols - depth, right, before, left);
  }

  std::span<double> tile;
  int rows;
  int cols;
  MPI_Comm grid;
  int up = 0;
  int down = 0;
  int left = 0;
  int right = 0;
  int depth = 0;
  std::vector<double> above;
  std::vector<double> below;
  std::vector<double> before;
  std::vector<double> behind;
  std::vector<double> packed;
};

/// The last few rows of a strip. A step works in place: each new row replaces the old row above it.
///
/// A row is folded: lane 0 of its vectors holds the first part of it, lane 1 the next, and so on. A
/// cell's west and east are then in the same lane of the vectors beside it, and no load is crooked.
class Window {
 public:
  static constexpr int height = 64;

  explicit Window(int most_columns) : width_((most_columns + 7) / 8 * 8 + 8) {
    std::fill_n(cells_.get(), height * width_, 0);
  }

  void set_columns(int columns) { length_ = (columns + lanes - 1) / lanes; }
  [[nodiscard]] int doubles() const { return length_ * lanes; }
  [[nodiscard]] int place_of(int column) const {
    return column % length_ * lanes + column / length_;
  }
  double* row(int step, int i) { return &cells_[((i - step) & (height - 1)) * width_]; }

  void fold(const double* HWY_RESTRICT straight, double* HWY_RESTRICT folded) const {
    for (int j = 0; j < length_; ++j) {
      for (int lane = 0; lane < lanes; ++lane)
        folded[j * lanes + lane] = straight[lane * length_ + j];
    }
  }
  void unfold(const double* HWY_RESTRICT folded, double* HWY_RESTRICT straight) const {
    for (int j = 0; j < length_; ++j) {
      for (int lane = 0; lane < lanes; ++lane)
        straight[lane * length_ + j] = folded[j * lanes + lane];
    }
  }

  /// One step for a band of rows. A cell's south plus east is the west plus north of the cell
  /// diagonally below it, so that sum is computed once.
  void relax(int step, int top) {
    std::array<double*, band + 2> old{};
    for (int k = 0; k < band + 2; ++k) old[k] = row(step - 1, top - 1 + k);
    std::array<Vector, band + 1> here{};
    std::array<Vector, band + 1> beyond{};
    std::array<Vector, band> earlier{};
    const std::ptrdiff_t last = doubles() - lanes;
    for (int k = 0; k <= band; ++k) {
      here[k] = hn::Load(tag, old[k]);
      // Beside either end of a part lies the part in the next lane.
      beyond[k] = hn::LoadU(tag, old[k] + 1);
      if (k > 0) earlier[k - 1] = hn::LoadU(tag, old[k] + last - 1) + here[k - 1];
    }
    const Vector quarter = hn::Set(tag, 0.25);
    const auto relax_at = [&](std::ptrdiff_t j, auto east_of) HWY_ATTR {
      Vector south = hn::Load(tag, old[band + 1] + j);
#pragma GCC unroll 8
      for (int k = band; k >= 0; --k) {
        const Vector east = east_of(k);
        const Vector sum = south + east;
        if (k < band) earlier[k] = sum;
        if (k > 0) hn::Store((sum + earlier[k - 1]) * quarter, tag, old[k - 1] + j);
        south = std::exchange(here[k], east);
      }
    };
#pragma GCC unroll 2
    for (std::ptrdiff_t j = 0; j < last; j += lanes)
      relax_at(j, [&](int k) HWY_ATTR { return hn::Load(tag, old[k] + j + lanes); });
    relax_at(last, [&](int k) HWY_ATTR { return beyond[k]; });
  }

 private:
  static_assert(height >= 2 * most_depth + band + 2);

  std::ptrdiff_t width_;
  hwy::AlignedFreeUniquePtr<double[]> cells_ = hwy::AllocateAligned<double>(height * width_);
  int length_ = 0;
};

/// Takes all steps of a pass on `count` columns from `start` on. It reads up to `depth` more on
/// each side, which go wrong from the outside in, by one cell in each step.
class Sweep {
 public:
  Sweep(Region& region, Window& window, int start, int count)
      : region_(region), window_(window), start_(start), count_(count) {
    window.set_columns(lead_ + count + trail_);
    if (start == 0 && region.left == MPI_PROC_NULL) walls_.push_back({-1, 0});
    if (rest_ < depth_ && region.right == MPI_PROC_NULL)
      walls_.push_back({count + rest_, window.place_of(lead_ + count + rest_)});
  }

  void run() {
    const int rows = region_.rows;
    for (int front = first_row_; front < rows + depth_; front += band) {
      for (int i = front; i < std::min(front + band, end_row_); ++i) load(i);
      // Each step lags one row behind the step before it, whose rows are then still in the cache.
      for (int step = 1; step <= depth_; ++step) {
        const int top = front - step;
        const int spare = depth_ - step;  // So far outside the tile, later steps need this one.
        if (top + band <= std::max(first_row_, -spare) || top >= std::min(end_row_, rows + spare))
          continue;
        window_.relax(step, top);
        for (int i = top; i < top + band; ++i) restore_boundary(step, i);
        if (count_ >= strip / 2) prefetch(front + band + step % band, (step - 1) / band);
      }
      for (int i = std::max(front - depth_, 0); i < std::min(front - depth_ + band, rows); ++i) {
        window_.unfold(window_.row(depth_, i), line_.data());
        copy(&line_[lead_], count_, region_.row(i) + start_);
      }
    }
  }

 private:
  /// A column of the fixed boundary.
  struct Wall {
    int column;
    int place;
    std::array<double, Window::height> cells;
  };

  void load(int i) {
    const double* cells = region_.row(i) + start_;
    double* before = region_.side(region_.before, i);
    double* own = &line_[lead_];
    copy(before, lead_, line_.data());
    copy(cells, count_ + std::min(rest_, trail_), own);
    if (rest_ < trail_) copy(region_.side(region_.behind, i), trail_ - rest_, own + count_ + rest_);
    for (Wall& wall : walls_)
      own[wall.column] = wall.cells[i & (Window::height - 1)] = cells[wall.column];
    if (rest_ > 0)
      copy(own + count_ - depth_, depth_, before);  // The next strip needs them as they are now.
    window_.fold(line_.data(), window_.row(0, i));
    if (is_outermost(i)) window_.fold(line_.data(), outermost_[i < 0 ? 0 : 1].data());
  }

  /// The boundary is computed like any cell, and then put back.
  void restore_boundary(int step, int i) {
    double* row = window_.row(step, i);
    for (const Wall& wall : walls_) row[wall.place] = wall.cells[i & (Window::height - 1)];
    if (is_outermost(i)) copy(outermost_[i < 0 ? 0 : 1].data(), window_.doubles(), row);
  }

  /// Asks memory for a part of a row that is soon to be loaded.
  void prefetch(int i, int part) {
    constexpr int length = 96;
    for (int j = part * length; i < end_row_ && j < std::min((part + 1) * length, count_ + depth_);
         j += 8)
      __builtin_prefetch(region_.row(i) + start_ + j);
  }

  [[nodiscard]] bool is_outermost(int i) const { return i == first_row_ || i == end_row_ - 1; }

  Region& region_;
  Window& window_;
  int start_;
  int count_;
  int rest_ = region_.cols - start_ - count_;
  int depth_ = region_.depth;
  int lead_ = start_ > 0 ? depth_ : region_.reach(region_.left);
  int trail_ = std::min(depth_, rest_ + region_.reach(region_.right));
  int first_row_ = -region_.reach(region_.up);
  int end_row_ = region_.rows + region_.reach(region_.down);
  std::vector<Wall> walls_;
  Line line_{};
  std::array<Line, 2> outermost_;
};

/// A pass on a tile so small that two plain copies of it fit the cache.
void pass_in_cache(Region& region, std::vector<double>& copies) {
  const int lead = region.reach(region.left);
  const int trail = region.reach(region.right);
  const int first_row = -region.reach(region.up);
  const int end_row = region.rows + region.reach(region.down);
  const int end = region.cols + trail - 1;
  const std::ptrdiff_t width = (lead + end + 16) & ~7;
  const std::ptrdiff_t cells = width * (end_row - first_row);
  copies.resize(2 * cells + 16);
  // The first cell that is computed in each row starts a cache line.
  double* origin =
      &copies[8 + -reinterpret_cast<std::uintptr_t>(copies.data()) / sizeof(double) % 8] + lead - 1;
  const auto at = [&](int step, int i) {
    return origin + step % 2 * cells + (i - first_row) * width;
  };
  for (int i = first_row; i < end_row; ++i) {
    copy(region.row(i) - 1, region.cols + 2, at(0, i) - 1);
    if (region.left != MPI_PROC_NULL) copy(region.side(region.before, i), lead, at(0, i) - lead);
    if (region.right != MPI_PROC_NULL)
      copy(region.side(region.behind, i), trail, at(0, i) + region.cols);
  }
  std::copy_n(origin - lead, cells, origin - lead + cells);
  for (int step = 1; step <= region.depth; ++step) {
    const int spare = region.depth - step;
    for (int i = std::max(first_row + 1, -spare); i < std::min(end_row - 1, region.rows + spare);
         ++i) {
      const double* old = at(step - 1, i);
      double* next = at(step, i);
      const auto near = [&](std::ptrdiff_t j) HWY_ATTR { return hn::LoadU(tag, old + j); };
      for (std::ptrdiff_t j = 1 - lead; j < end; j += lanes)
        hn::Store(((near(j - width) + near(j + width)) + (near(j - 1) + near(j + 1))) *
                      hn::Set(tag, 0.25),
                  tag, next + j);
      next[end] = old[end];  // The last vector may have reached into the boundary.
    }
  }
  for (int i = 0; i < region.rows; ++i) copy(at(region.depth, i), region.cols, region.row(i));
}

void run(std::span<double> tile, int rows, int cols, int steps, MPI_Comm grid) {
  Region region(tile, rows, cols, grid);
  const int strips = (cols + strip - 1) / strip;
  const int width = (cols + strips - 1) / strips;
  // A halo can be no deeper than the neighbour's tile, and on a small tile a deep one is wasteful.
  const int deepest = std::min({rows, cols, std::clamp(std::min(rows, cols) / 5, 4, most_depth)});
  const bool is_small = (rows + 2L) * (cols + 2) <= 3000;
  Window window(is_small ? 0 : width + 2 * deepest);
  std::vector<double> copies;
  for (int passes = (steps + deepest - 1) / deepest; passes > 0; --passes) {
    region.exchange(steps / passes);
    if (is_small) pass_in_cache(region, copies);
    for (int start = 0; start < cols && !is_small; start += width)
      Sweep(region, window, start, std::min(width, cols - start)).run();
    steps -= region.depth;
  }
}

}  // namespace fast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fast {
HWY_EXPORT(run);
auto* best_run() {
  return HWY_DYNAMIC_DISPATCH(run);
}
}  // namespace fast

void jacobi_fast(std::span<double> tile, int rows, int cols, int steps, MPI_Comm grid) {
  fast::best_run()(tile, rows, cols, steps, grid);
}
#endif
