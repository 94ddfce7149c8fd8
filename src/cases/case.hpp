#pragma once

// What a lab's cases.cpp provides, and the helpers that it has for that. All of it is serial:
// expected outputs never come from MPI.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "wire/arrays.hpp"

namespace mpilab {

/// Everything that determines one case.
struct Setting {
  int ranks = 1;
  int size = 0;   ///< The lab says what it counts.
  int width = 0;  ///< In a lab with a grid, tiles are size x width.
  int root = 0;
  int grid_rows = 0;  ///< In a lab with a grid, the ranks form grid_rows x (ranks / grid_rows).
  int steps = 0;
  std::uint64_t seed = 1;
};

/// Which parts of a Setting a lab reads, and their values in a plain run of lab_NAME.
struct Knobs {
  std::string size_means;  ///< Empty if the size has no effect.
  bool has_root = false;
  bool has_grid = false;
  Setting defaults;
};

/// Each rank's arrays before the call, and those that must hold given values after it.
struct Case {
  explicit Case(int ranks = 0) : inputs(ranks), expected(ranks) {}

  std::vector<Arrays> inputs;
  std::vector<Arrays> expected;
};

// Each lab defines these three.
Knobs knobs();
/// The cases that an answer must pass. Their seeds are set by whoever runs them.
std::vector<Setting> plan();
Case make_case(const Setting& setting);

/// The rank counts at which every lab is tried.
inline constexpr std::initializer_list<int> planned_ranks = {1, 2, 3, 4, 5, 8};
/// So many elements make a message that no library buffers, even of ints.
inline constexpr int beyond_eager_limit = 20'000;
/// The most elements that the arrays of a case may have together.
inline constexpr std::int64_t element_limit = 200'000'000;

/// Each of `sizes` at each planned rank count. With `vary_root`, roots other than 0 take turns.
std::vector<Setting> sizes_at_each_rank_count(std::initializer_list<int> sizes, bool vary_root);

/// Throws Error if a case of `elements` would pass the limit. Call it before allocating them.
void require_within_limit(double elements);

/// Seeded values that all differ, so that a misplaced one shows where it came from. They have few
/// digits, and every double has a fraction.
template <class T>
std::vector<T> distinct_values(std::size_t count, std::uint64_t seed);

/// Block `index` of `values`, which consists of blocks of `length` elements.
template <class T>
std::vector<T> block_of(const std::vector<T>& values, int index, std::size_t length) {
  const T* first = values.data() + static_cast<std::size_t>(index) * length;
  return {first, first + length};
}

/// "4 ranks, size 3, root 1": the parts of `setting` that the lab reads, without the seed.
std::string describe(const Setting& setting, const Knobs& knobs);

}  // namespace mpilab
