// MPI_Pcontrol, and the cutting of reductions that a lab can ask for with it. MPI may hand an
// operation any part of a vector, but libraries seldom do. An answer that relies on that then fails
// every time.

#include <algorithm>
#include <array>
#include <utility>

#include "rank/record/datatypes.hpp"
#include "rank/record/stopwatch.hpp"
#include "wire/control_levels.hpp"

namespace mpilab::record {
namespace {

/// The case whose reductions are cut, and the functions that it has made operations of.
int cutting_case = -1;
std::array<MPI_User_function*, 8> own_functions{};

template <std::size_t slot>
// NOLINTNEXTLINE(readability-non-const-parameter): MPI prescribes the signature.
void apply_in_parts(void* first_operands, void* results, int* count, MPI_Datatype* type) {
  MPI_Aint lower = 0;
  MPI_Aint extent = 0;
  PMPI_Type_get_extent(*type, &lower, &extent);
  // Two stay together, so that a function that forgets its loop fails in the smallest case.
  int first = *count > 2 ? 1 : *count;
  int rest = *count - first;
  own_functions[slot](first_operands, results, &first, type);
  if (rest > 0)
    own_functions[slot](static_cast<char*>(first_operands) + extent,
                        static_cast<char*>(results) + extent, &rest, type);
}

template <std::size_t... slots>
MPI_User_function* in_parts(MPI_User_function* function, std::index_sequence<slots...> /*all*/) {
  auto* const slot = std::find_if(own_functions.begin(), own_functions.end(), [&](auto* known) {
    return known == nullptr || known == function;
  });
  if (slot == own_functions.end()) return function;
  *slot = function;
  return std::array{apply_in_parts<slots>...}.at(slot - own_functions.begin());
}

}  // namespace

extern "C" {

int MPI_Pcontrol(const int level, ...) {
  if (level == wire::level_to_start_timing) stopwatch::start();
  if (level == wire::level_to_stop_timing) stopwatch::stop();
  if (level == wire::level_to_cut_reductions && lab_case::is_running()) {
    cutting_case = lab_case::number();
    own_functions = {};
  }
  return MPI_SUCCESS;
}

int MPI_Op_create(MPI_User_function* function, int commutes, MPI_Op* operation) {
  return intercept(__func__, Role::local, [&](Call& call) {
    if (function != nullptr && cutting_case == lab_case::number())
      function = in_parts(function, std::make_index_sequence<own_functions.size()>());
    const int result = PMPI_Op_create(function, commutes, operation);
    if (result == MPI_SUCCESS) made_operation(call, *operation);
    return result;
  });
}

}  // extern "C"

}  // namespace mpilab::record
