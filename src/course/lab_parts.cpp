#include "course/lab_parts.hpp"

#include "launch/installation.hpp"

namespace mpilab {
namespace {

std::string part_of(const Lab& lab, const std::string& name) {
  return installation::helper("labs/" + lab.name + "/" + name);
}

std::string library(const std::string& name) {
  return installation::helper("libmpilab_" + name + ".a");
}

}  // namespace

std::string case_writer_of(const Lab& lab) {
  return part_of(lab, "case_writer");
}

toolchain::Words answer_link_flags(const Lab& lab) {
  return {"-Wl,-u,mpilab_drive", part_of(lab, "driver.a"), library("wire"), library("base")};
}

toolchain::Words program_link_flags(const Lab& lab) {
  return {"-Wl,--start-group", part_of(lab, "main.a"), part_of(lab, "driver.a"),
          library("kit"),      library("cases"),       library("session"),
          library("wire"),     library("base"),        "-Wl,--end-group"};
}

}  // namespace mpilab
