#include "cli/output.hpp"
#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/page.hpp"
#include "run/program_run.hpp"

namespace mpilab::cli {
namespace {

void add_flags(std::vector<std::string>& flags, const char* option,
               const std::vector<std::string>& values) {
  for (const std::string& value : values) flags.push_back(option + value);
}

}  // namespace

ExitStatus run(const Options& options) {
  // Standard output is the program's own, unless a document goes there.
  const Terminal output = terminal_for(options);
  const Terminal errors(stderr);
  RunRequest request{
      .sources = {{options.operands.begin(), options.operands.end()}, options.compiler.arguments},
      .arguments = options.program_arguments,
      .launch = options.launch,
      .timeout = options.timeout ? std::optional(Seconds{*options.timeout}) : std::nullopt,
      .on_output =
          [&](wire::Channel channel, std::string_view text) {
            (channel == wire::Channel::output ? output : errors).print(text);
          },
      .wants_scene = !options.html.empty()};
  add_flags(request.sources.compile_flags, "-I", options.compiler.include_folders);
  add_flags(request.sources.compile_flags, "-D", options.compiler.macros);
  add_flags(request.sources.link_flags, "-L", options.compiler.library_folders);
  add_flags(request.sources.link_flags, "-Wl,-rpath,", options.compiler.library_folders);
  add_flags(request.sources.link_flags, "-l", options.compiler.libraries);

  const RunResult result = run_program(request);
  errors.print(show_run(result, errors));
  deliver(options.json, to_json(result));
  if (request.wants_scene) deliver(options.html, to_page(result, options.operands[0]));
  if (result.interrupted_by != 0) throw Interrupted{result.interrupted_by};
  return has_error(result.findings) ? at_fault : all_well;
}

}  // namespace mpilab::cli
