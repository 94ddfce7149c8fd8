// mpilab starts this program on each host of a job. Users do not call it.

#include <cstdio>
#include <span>
#include <string_view>

#include "agent/host.hpp"
#include "base/error.hpp"
#include "process/descriptor.hpp"

int main(int argc, char** argv) {
  using namespace mpilab;
  const std::span arguments(argv, argc);
  try {
    if (argc != 3 || std::string_view(arguments[1]) != "host") {
      throw Error("mpilab-agent is started by mpilab, not by hand");
    }
    catch_interrupts();
    agent::serve_host(arguments[2]);
    return all_well;
  } catch (const Interrupted& interrupted) {
    return 128 + interrupted.signal;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return could_not_run;
  }
}
