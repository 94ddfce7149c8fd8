// The wrappers of Init, Finalize and Abort.

#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "rank/mpich_manners.hpp"
#include "rank/record/datatypes.hpp"
#include "rank/record/faults.hpp"
#include "rank/record/leftovers.hpp"
#include "rank/record/offline.hpp"
#include "rank/record/requests.hpp"
#include "rank/record/stopwatch.hpp"
#include "wire/ring.hpp"

namespace mpilab::record {
namespace {

using wire::Stage;

void reach(Stage next, wire::SiteId site) {
  wire::StageReached event{.stage = next, .site = site, .time = now()};
  if (next == Stage::running) {
    PMPI_Comm_rank(MPI_COMM_WORLD, &event.rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &event.size);
  }
  stage() = next;
  emit(event);
}

void refuse_in_a_lab(Call& call) {
  if (!lab_case::is_running()) return;
  call.fail(Kind::lifecycle, std::string("the function calls ") + call.name() +
                                 ". The lab starts and ends MPI for you: remove this call.");
}

template <class Library>
int initialize(Call& call, int thread_level, Library library) {
  static wire::SiteId first = 0;
  if (!outlet::is_open() || stage() == Stage::initializing) return library();
  refuse_in_a_lab(call);
  if (stage() != Stage::starting) {
    call.fail(Kind::lifecycle,
              "MPI is started a second time. A program calls MPI_Init once, and not "
              "again after MPI_Finalize.",
              {first});
  }
  first = call.site();
  reach(Stage::initializing, first);
  outlet::hide_from_children();
  if (environment(wire::crowded_variable)) mpich_manners::yield_when_idle();
  const int result = keeping_fault_handlers(library);
  if (result != MPI_SUCCESS) return result;
  go_offline_if_asked();
  take_over_errors(thread_level);
  reach(Stage::running, first);
  add_predefined_communicators(MPI_COMM_WORLD);
  outlet::hurry();
  stopwatch::start();
  return result;
}

/// Fortran's bindings and static libraries go round the wrappers.
[[gnu::destructor]] void notice_unrecorded_mpi() {
  int initialized = 0;
  PMPI_Initialized(&initialized);
  if (initialized != 0 && stage() == Stage::starting)
    stop_checking("MPI started from another language");
}

}  // namespace

bool report_leftovers(Call& call) {
  look_after_abandoned_receives(call);
  Leaks leaks;
  const bool is_pending = report_pending_requests(leaks);
  list_communicator_leaks(leaks);
  list_datatype_leaks(leaks);
  std::sort(leaks.begin(), leaks.end());
  leaks.erase(std::unique(leaks.begin(), leaks.end()), leaks.end());
  for (const auto& [site, free_call] : leaks) {
    emit(wire::Problem{Kind::leak,
                       Severity::warning,
                       false,
                       std::string("the handle made here is never freed. Call ") + free_call +
                           " when you are done with it.",
                       {site}});
  }
  return is_pending;
}

extern "C" {

int MPI_Init(int* argc, char*** argv) {
  return intercept(__func__, Role::anytime, [&](Call& call) {
    return initialize(call, MPI_THREAD_SINGLE, [&] { return PMPI_Init(argc, argv); });
  });
}

int MPI_Init_thread(int* argc, char*** argv, int required, int* provided) {
  return intercept(__func__, Role::anytime, [&](Call& call) {
    return initialize(call, required,
                      [&] { return PMPI_Init_thread(argc, argv, required, provided); });
  });
}

int MPI_Finalize() {
  return intercept(__func__, Role::local, [&](Call& call) {
    if (stage() != Stage::running) return PMPI_Finalize();
    refuse_in_a_lab(call);
    stopwatch::stop();
    if (call.is_checked()) report_leftovers(call);
    report_tally();
    reach(Stage::finalizing, call.site());
    std::fflush(stdout);
    outlet::hurry();
    const int result = mpich_manners::finalize(PMPI_Finalize);
    reach(Stage::finalized, call.site());
    return result;
  });
}

int MPI_Abort(MPI_Comm comm, int code) {
  return intercept(__func__, Role::anytime, [&](Call& call) -> int {
    if (!outlet::is_open()) return PMPI_Abort(comm, code);
    call.fail(Kind::crash,
              "the program calls MPI_Abort with error code " + std::to_string(code) + ".");
  });
}

}  // extern "C"

}  // namespace mpilab::record
