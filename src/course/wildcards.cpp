#include "course/wildcards.hpp"

namespace mpilab {

Wildcards::Wildcards(trace::Trace& trace) : receives_(trace.ranks().size()) {
  trace.add_observer(*this);
}

void Wildcards::started(const trace::OperationPointer& operation) {
  constexpr std::size_t most = 10'000;
  // The recorder cannot give a source to a call that may find nothing.
  const std::string& call = operation->site->call;
  if (operation->is_send() || operation->is_collective() || call == "MPI_Iprobe" ||
      call == "MPI_Improbe")
    return;
  if (receives_[operation->rank].size() < most) receives_[operation->rank].push_back(operation);
}

std::optional<Wildcards::Detour> Wildcards::detour_for(const Finding& race) const {
  if (!race.alternative) return std::nullopt;
  const auto& [name, rival] = *race.alternative;
  Detour detour{name.rank};
  for (const trace::OperationPointer& receive : receives_[name.rank]) {
    if (receive->id == name.id) {
      detour.sources.push_back(rival);
      return detour;
    }
    if (receive->peer == trace::any) detour.sources.push_back(receive->source);
    ++detour.ordinal;
  }
  return std::nullopt;
}

bool Wildcards::has_taken(const Detour& detour) const {
  const auto& receives = receives_[detour.rank];
  return detour.ordinal < receives.size() && receives[detour.ordinal]->message != nullptr;
}

}  // namespace mpilab
