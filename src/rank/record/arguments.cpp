#include "rank/record/arguments.hpp"

#include <optional>

#include "base/text.hpp"
#include "rank/record/buffer_notes.hpp"
#include "rank/record/constants.hpp"
#include "rank/record/sanitizer.hpp"

namespace mpilab::record {
namespace {

using std::to_string;

int highest_tag() {
  static const int highest = [] {
    int* value = nullptr;
    int found = 0;
    PMPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &value, &found);
    return *value;
  }();
  return highest;
}

[[noreturn]] void reject_rank(Call& call, const Communicator& comm, int rank,
                              const std::string& role) {
  std::string text = "the " + role + " of " + call.name() + " is ";
  if (is_constant(call, rank, MPI_ANY_SOURCE)) {
    call.reject(MPI_ERR_RANK, text + "MPI_ANY_SOURCE, which only a receive or a probe can use.");
  }
  text += is_constant(call, rank, MPI_PROC_NULL) ? "MPI_PROC_NULL" : to_string(rank);
  text += comm.peer_count() == 1
              ? ", but the communicator has only rank 0."
              : ", but the communicator has ranks 0 to " + to_string(comm.peer_count() - 1) + ".";
  if (role == "root") call.reject(MPI_ERR_ROOT, text);
  if (rank == -1) {
    text +=
        " In C and C++, -1 % size is -1 too. On a ring, add size first: (rank - 1 + size) % size. "
        "At an edge, use MPI_PROC_NULL.";
  } else if (rank == comm.peer_count()) {
    text +=
        " On a ring, wrap round: (rank + 1) % size. At an edge, use MPI_PROC_NULL. Or does the "
        "program need more ranks?";
  }
  call.reject(MPI_ERR_RANK, text);
}

/// The first byte of `block` that lies outside any variable. Pending receives are looked past.
std::optional<Address> first_outside(Block block) {
  const Address end = block.offset + block.bytes;
  // Asking in pieces keeps an absurd count from leaving the address space.
  constexpr Address piece = Address{1} << 26;
  for (Address at = block.offset; at < end;) {
    const Address length = std::min(piece, end - at);
    const Address bad = address_of(__asan_region_is_poisoned(pointer_to(at), length));
    const Loan* loan = bad != 0 ? Loan::writing_at(bad) : nullptr;
    if (bad != 0 && loan == nullptr) return bad;
    const Block* lent = loan != nullptr ? loan->region().block_at(bad) : nullptr;
    at = lent != nullptr ? lent->offset + lent->bytes : at + length;
  }
  return std::nullopt;
}

std::optional<Address> first_outside(const Region& region) {
  for (const Region::Part& part : region.parts()) {
    if (!part.layout->scattered) {
      if (const auto bad = first_outside(part.span())) return bad;
    } else if (region.is_followed()) {
      for (const Block& block : region.blocks()) {
        if (const auto bad = first_outside(block)) return bad;
      }
      break;
    }
  }
  return std::nullopt;
}

std::string explain_overrun(const Call& call, const Region& region, Access access, Address bad,
                            int ranks) {
  const Region::Part& part = region.parts().back();
  const Layout& layout = *part.layout;
  const std::string start =
      std::string(call.name()) + (access == Access::read ? " sends " : " receives up to ");
  if (bad <= region.base()) {
    return start +
           "data that lies outside any variable: the buffer is empty, freed, or out of "
           "scope, or the address is past its end. A std::vector needs resize, not just reserve.";
  }
  if (layout.predefined == nullptr || region.parts().size() > 1) {
    return start + to_string(region.end() - region.base()) +
           " bytes from the buffer's start, but the buffer ends after " +
           to_string(bad - region.base()) +
           ". Check the counts, the displacements, and the datatype's stride and extent.";
  }
  const std::int64_t room = (bad - region.base()) / layout.extent;
  const std::int64_t count = part.count / ranks;
  std::string text = start + count_of(count, "element") + " of " + layout.signature.name;
  if (ranks > 1) text += " for each of " + count_of(ranks, "rank");
  text += ", but the buffer ends after " + count_of(room, "element") + ".";
  if (layout.extent > 1 && (part.count == room * layout.extent || count == room * layout.extent)) {
    return text + " The count is in elements" + (ranks > 1 ? " per rank" : "") + ", not bytes.";
  }
  if (ranks > 1 && count == room) return text + " The count is elements per rank, not the total.";
  if (ranks == 1 && room > 1 && count % room == 0) {
    text +=
        " If this is a 2-D array made of separate rows, send row by row, or allocate it as one "
        "block.";
  }
  return text;
}

}  // namespace

void check_count(Call& call, std::int64_t count) {
  if (count >= 0) return;
  call.reject(MPI_ERR_COUNT, std::string("a count of ") + call.name() + " is " + to_string(count) +
                                 ". Counts cannot be negative.");
}

void check_pointer(Call& call, const void* pointer, const char* what) {
  if (pointer != nullptr) return;
  call.reject(MPI_ERR_ARG, std::string("the ") + what + " argument of " + call.name() +
                               " is a null pointer. Pass the address of a variable.");
}

int check_tag(Call& call, int tag, bool may_be_any) {
  if (tag >= 0 && tag <= highest_tag()) return tag;
  const bool is_any = is_constant(call, tag, MPI_ANY_TAG);
  if (is_any && may_be_any) return MPI_ANY_TAG;
  call.reject(MPI_ERR_TAG,
              std::string("the tag of ") + call.name() + " is " +
                  (is_any ? "MPI_ANY_TAG, which only a receive or a probe can use."
                          : to_string(tag) + ". Tags run from 0 to at least 32767, and here to " +
                                to_string(highest_tag()) + "."));
}

int check_destination(Call& call, const Communicator& comm, int rank) {
  if (rank >= 0 && rank < comm.peer_count()) return rank;
  if (is_constant(call, rank, MPI_PROC_NULL)) return MPI_PROC_NULL;
  reject_rank(call, comm, rank, "destination");
}

int check_source(Call& call, const Communicator& comm, int rank) {
  if (rank >= 0 && rank < comm.peer_count()) return rank;
  if (is_constant(call, rank, MPI_PROC_NULL)) return MPI_PROC_NULL;
  if (is_constant(call, rank, MPI_ANY_SOURCE)) return MPI_ANY_SOURCE;
  reject_rank(call, comm, rank, "source");
}

int check_root(Call& call, const Communicator& comm, int root) {
  if (root >= 0 && root < comm.peer_count()) return root;
  if (comm.is_inter() && is_constant(call, root, MPI_PROC_NULL)) return MPI_PROC_NULL;
  if (comm.is_inter() && is_constant(call, root, MPI_ROOT)) return MPI_ROOT;
  reject_rank(call, comm, root, "root");
}

void check_address(Call& call, const Region& region, Access access) {
  constexpr Address first_page = 4096;
  const bool in_place = region.base() == address_of(MPI_IN_PLACE);
  if (!in_place && (region.empty() || region.begin() >= first_page)) {
    if (access == Access::write && region.overlaps_itself()) {
      call.reject(MPI_ERR_BUFFER,
                  std::string("parts of the receive buffer of ") + call.name() +
                      " overlap each other. Check the displacements and the datatype.");
    }
    return;
  }
  const std::string start = std::string("the ") + (access == Access::read ? "send" : "receive") +
                            " buffer of " + call.name() + " is ";
  if (in_place) {
    call.reject(
        MPI_ERR_BUFFER,
        start +
            "MPI_IN_PLACE, which is not allowed there. In a call with a root, only the "
            "root may pass it: as its receive buffer in a scatter, and else as its send buffer.");
  }
  call.reject(
      MPI_ERR_BUFFER,
      start + (region.base() == 0
                   ? "a null pointer, though the count is not 0. MPI allocates "
                     "nothing: make room first, such as with resize or malloc."
                   : to_string(region.base()) + ", which is not an address. Is an & missing?"));
}

void check_distinct(Call& call, const Region& sent, const Region& received, const char* advice) {
  if (!sent.overlaps(received)) return;
  call.reject(MPI_ERR_BUFFER,
              std::string("the send and the receive buffer of ") + call.name() +
                  (sent.base() == received.base() ? " are the same. " : " overlap. ") + advice);
}

bool check_fit(Call& call, const Region& region, Access access, int ranks) {
  if (region.empty()) return true;
  const std::string misfit = explain_misfit(call, region);
  if (!misfit.empty()) call.report(Kind::type_mismatch, Severity::error, misfit);
  const auto bad = has_sanitizer() ? first_outside(region) : std::nullopt;
  if (bad)
    call.report(Kind::buffer_overrun, Severity::error,
                explain_overrun(call, region, access, *bad, ranks));
  return !bad && misfit.empty();
}

bool check_memory(Call& call, const Region& region, Access access, int ranks) {
  if (!check_fit(call, region, access, ranks)) return false;
  Loan::check_free(call, region, access);
  return true;
}

}  // namespace mpilab::record
