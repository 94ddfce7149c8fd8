// Highway compiles this file once for each instruction set, and picks the best when it runs. For
// that, the build sets HWY_TARGET_INCLUDE to the file's own path.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/foreach_target.h>
// The other headers must come after that one.
#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

HWY_BEFORE_NAMESPACE();
namespace fast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr long line = 8;  // Doubles in a cache line.

/// Copies past the cache. That works only for whole cache lines, so the two ends go the usual way.
HWY_INLINE void stream(const double* from, long count, double* to) {
  const hn::CappedTag<double, line> tag;
  long k = 0;
  for (; k < count && reinterpret_cast<std::uintptr_t>(to + k) % 64 != 0; ++k) to[k] = from[k];
  for (; k + line <= count; k += line) {
    for (long at = k; at < k + line; at += static_cast<long>(hn::Lanes(tag)))
      hn::Stream(hn::LoadU(tag, from + at), tag, to + at);
  }
  for (; k < count; ++k) to[k] = from[k];
}

/// Rows of a matrix that lie `stride` apart.
struct Piece {
  const double* cells;
  long stride;
  long height;
  long width;
};

// So many rows and columns are handed over at a time.
constexpr long chunk = 32;
constexpr long most_width = 512;

/// Turns `piece`, which has at most 8 columns, into rows that lie `pitch` apart.
HWY_INLINE void turn(const Piece& piece, double* turned, long pitch) {
  const auto [cells, stride, height, width] = piece;
  long i = 0;
#if HWY_CAP_GE256
  const hn::FixedTag<double, 4> tag;
  for (; width == line && i + 4 <= height; i += 4) {
    for (long j = 0; j < line; j += 4) {
      const double* from = cells + i * stride + j;
      double* to = turned + j * pitch + i;
      const auto a = hn::LoadU(tag, from);
      const auto b = hn::LoadU(tag, from + stride);
      const auto c = hn::LoadU(tag, from + 2 * stride);
      const auto d = hn::LoadU(tag, from + 3 * stride);
      const auto ab_even = hn::InterleaveLower(tag, a, b);
      const auto ab_odd = hn::InterleaveUpper(tag, a, b);
      const auto cd_even = hn::InterleaveLower(tag, c, d);
      const auto cd_odd = hn::InterleaveUpper(tag, c, d);
      hn::StoreU(hn::ConcatLowerLower(tag, cd_even, ab_even), tag, to);
      hn::StoreU(hn::ConcatLowerLower(tag, cd_odd, ab_odd), tag, to + pitch);
      hn::StoreU(hn::ConcatUpperUpper(tag, cd_even, ab_even), tag, to + 2 * pitch);
      hn::StoreU(hn::ConcatUpperUpper(tag, cd_odd, ab_odd), tag, to + 3 * pitch);
    }
  }
#endif
  for (; i < height; ++i) {
    for (long j = 0; j < width; ++j) turned[j * pitch + i] = cells[i * stride + j];
  }
}

/// Writes the columns of one piece after another as rows of the result. Those start anywhere in a
/// cache line, so what does not fill a line is held back until the next piece.
class Writer {
 public:
  Writer(long n, bool is_large) : n_(n), is_large_(is_large) {}

  void write(const Piece& piece, double* to, bool is_first, bool is_last) {
    constexpr long pitch = line + chunk;
    alignas(64) std::array<double, line * pitch> turned;
    for (long j = 0; j < piece.width; j += line) {
      const long columns = std::min(line, piece.width - j);
      for (long i = 0; i < piece.height; ++i)
        __builtin_prefetch(piece.cells + i * piece.stride + j + 3 * line);
      const Piece part{piece.cells + j, piece.stride, piece.height, columns};
      // A matrix that fits the cache is best left there.
      is_large_ ? turn(part, &turned[line], pitch) : turn(part, to + j * n_, n_);
      for (long k = 0; k < columns && is_large_; ++k) {
        double* cells = &turned[k * pitch + line];
        double* row = to + (j + k) * n_;
        const auto ragged =
            static_cast<long>(reinterpret_cast<std::uintptr_t>(row) / sizeof(double) % line);
        const long before = is_first ? 0 : ragged;
        std::memcpy(cells - line, &held_[(j + k) * line], 64);
        stream(cells - before, before + piece.height - (is_last ? 0 : ragged), row - before);
        std::memcpy(&held_[(j + k) * line], cells + chunk - line, 64);
      }
    }
  }

 private:
  hwy::AlignedFreeUniquePtr<double[]> held_ = hwy::AllocateAligned<double>(most_width * line);
  long n_;
  bool is_large_;
};

/// Swaps pieces with a partner. On one host, each rank of a large matrix writes them to memory that
/// the other can read, which saves the copy that a message would make.
class Post {
 public:
  Post(bool is_large, MPI_Comm comm) : comm_(comm) {
    if (is_large && is_on_one_host()) {
      MPI_Win_allocate_shared((2 * room + line) * MPI_Aint{sizeof(double)}, 1, MPI_INFO_NULL, comm,
                              &slots_, &window_);
      MPI_Win_lock_all(MPI_MODE_NOCHECK, window_);
      slots_ = aligned(slots_);
    } else {
      own_ = hwy::AllocateAligned<double>(2 * room);
      slots_ = own_.get();
    }
  }
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;
  ~Post() {
    if (window_ == MPI_WIN_NULL) return;
    MPI_Win_unlock_all(window_);
    MPI_Win_free(&window_);
  }

  /// Gives `partner` a number, and returns the partner's. It also makes the two wait for each
  /// other.
  [[nodiscard]] long greet(int partner, long number = 0) const {
    MPI_Sendrecv_replace(&number, 1, MPI_LONG, partner, 0, partner, 0, comm_, MPI_STATUS_IGNORE);
    return number;
  }

  /// The partner's piece has the same shape, and holds until the next swap.
  Piece swap(const Piece& piece, int partner) {
    const long stride = (piece.width + line - 1) / line * line + line;
    const auto pack = [&](double* slot, bool streams) HWY_ATTR {
      for (long i = 0; i < piece.height; ++i) {
        const double* row = piece.cells + i * piece.stride;
        streams ? stream(row, piece.width, slot + i * stride)
                : (void)std::copy_n(row, piece.width, slot + i * stride);
      }
    };
    if (window_ == MPI_WIN_NULL) {
      pack(slots_, false);
      MPI_Sendrecv(slots_, static_cast<int>(piece.height * stride), MPI_DOUBLE, partner, 1,
                   slots_ + room, static_cast<int>(piece.height * stride), MPI_DOUBLE, partner, 1,
                   comm_, MPI_STATUS_IGNORE);
      return {slots_ + room, stride, piece.height, piece.width};
    }
    // The partner may still be reading our other slot.
    slot_ = room - slot_;
    pack(slots_ + slot_, prefers_streaming());
    hwy::FlushStream();
    MPI_Win_sync(window_);
    const long their_slot = greet(partner, slot_);
    MPI_Win_sync(window_);
    MPI_Aint bytes = 0;
    int unit = 0;
    double* theirs = nullptr;
    MPI_Win_shared_query(window_, partner, &bytes, &unit, &theirs);
    return {aligned(theirs) + their_slot, stride, piece.height, piece.width};
  }

 private:
  static constexpr long room = chunk * (most_width + line);

  static double* aligned(double* cells) {
    return cells + (-reinterpret_cast<std::uintptr_t>(cells) / sizeof(double)) % line;
  }

  /// Cores that share a cache hand data over best through it, and others through memory. So the
  /// first swaps try both ways.
  bool prefers_streaming() {
    constexpr int trial = 6;
    const int stage = swaps_ / trial;
    if (swaps_ % trial == 0 && stage < 4) began_.at(stage) = MPI_Wtime();
    ++swaps_;
    return stage < 3 ? stage == 2 : began_[3] - began_[2] < began_[2] - began_[1];
  }

  [[nodiscard]] bool is_on_one_host() const {
    MPI_Comm host = MPI_COMM_NULL;
    MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    int likeness = MPI_UNEQUAL;
    MPI_Comm_compare(comm_, host, &likeness);
    MPI_Comm_free(&host);
    return likeness != MPI_UNEQUAL;
  }

  MPI_Comm comm_;
  MPI_Win window_ = MPI_WIN_NULL;
  hwy::AlignedFreeUniquePtr<double[]> own_;
  double* slots_ = nullptr;
  long slot_ = 0;
  int swaps_ = 0;
  std::array<double, 4> began_{};
};

void run(const double* rows, double* result, long n, MPI_Comm comm) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  const long block = n / size;
  const bool is_large = block >= 1024;
  Post post(is_large, comm);
  Writer writer(n, is_large);
  for (int round = 0; round < size; ++round) {
    const int partner = (round - rank + size) % size;
    for (long j = 0; j < block; j += most_width) {
      for (long top = 0; top < block; top += chunk) {
        Piece piece{rows + top * n + partner * block + j, n, std::min(chunk, block - top),
                    std::min(most_width, block - j)};
        if (partner != rank) piece = post.swap(piece, partner);
        writer.write(piece, result + j * n + partner * block + top, top == 0, top + chunk >= block);
      }
    }
    (void)post.greet(partner);  // The slots are free for the next partner.
  }
  hwy::FlushStream();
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

void transpose_fast(std::span<const double> rows, std::span<double> result, int n, MPI_Comm comm) {
  fast::best_run()(rows.data(), result.data(), n, comm);
}
#endif
