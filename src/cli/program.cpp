#include "cli/program.hpp"

namespace mpilab::cli {
namespace {

void add_flags(std::vector<std::string>& flags, const char* option,
               const std::vector<std::string>& values) {
  for (const std::string& value : values) flags.push_back(option + value);
}

}  // namespace

RunRequest request_for_program(const Options& options) {
  RunRequest request{
      .sources = {{options.operands.begin(), options.operands.end()}, options.compiler.arguments},
      .arguments = options.program_arguments,
      .launch = options.launch,
      .timeout = options.timeout ? std::optional(Seconds{*options.timeout}) : std::nullopt};
  add_flags(request.sources.compile_flags, "-I", options.compiler.include_folders);
  add_flags(request.sources.compile_flags, "-D", options.compiler.macros);
  add_flags(request.sources.link_flags, "-L", options.compiler.library_folders);
  add_flags(request.sources.link_flags, "-Wl,-rpath,", options.compiler.library_folders);
  add_flags(request.sources.link_flags, "-l", options.compiler.libraries);
  return request;
}

}  // namespace mpilab::cli
