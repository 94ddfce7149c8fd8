#include "build_info.hpp"
#include "cli/commands.hpp"

#if MPILAB_HAS_GRADING == 0
namespace mpilab::cli {

ExitStatus grade(const Options& /*options*/) {
  throw Error("this mpilab was built without libarchive or pugixml, which grading needs");
}

ExitStatus package(const Options& options) {
  return grade(options);
}

}  // namespace mpilab::cli
#endif
