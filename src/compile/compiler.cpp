#include "compile/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "base/text.hpp"
#include "build_info.hpp"
#include "compile/diagnostics.hpp"
#include "launch/installation.hpp"
#include "process/machine.hpp"
#include "process/text_file.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr Seconds compile_timeout{300};

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words list(const char* text) {
  return split(text, ";");
}

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::find(extensions.begin(), extensions.end(), lower_case(file.extension().native())) !=
         extensions.end();
}

/// What a program uses besides MPI's C interface.
struct Needs {
  bool boost = false;
  bool bindings = false;  ///< MPI's removed C++ classes.
  bool openmp = false;
  bool foreign_code = false;  ///< Objects or libraries that we do not compile.

  void scan(const std::string& text) {
    boost |= contains(text, "boost/mpi");
    bindings |= contains(text, "MPI::Init") || contains(text, "MPI::COMM_WORLD") ||
                contains(text, "namespace MPI;");
    openmp |= contains(text, "pragma omp") || contains(text, "omp.h");
  }

  /// Code that we do not compile has the library's constants, and vectors without annotations.
  [[nodiscard]] bool is_all_ours() const { return !boost && !bindings && !foreign_code; }
  bool operator==(const Needs&) const = default;
};

Words checking_flags() {
  // Optimised, but each call keeps its own frame and line, and no mistake is optimised away.
  Words flags{"-O2",
              "-g",
              "-fsanitize=address",
              "-fno-omit-frame-pointer",
              "-fno-optimize-sibling-calls",
              "-fno-delete-null-pointer-checks",
              "-fno-strict-aliasing",
              "-fsanitize=integer-divide-by-zero",
              "-fsanitize-undefined-trap-on-error",
              "-U_FORTIFY_SOURCE",
              "-pthread",
              "-pipe",
              "-w",
              "-fdiagnostics-color=never"};
  if (std::string_view(build_info::compiler_family) == "GNU") {
    append(flags, {"-fno-crossjumping", "-fno-tree-tail-merge", "-fno-ipa-icf", "-fno-tree-dce",
                   "-fno-tree-dse", "-fno-finite-loops", "-fno-aggressive-loop-optimizations",
                   "-fno-allocation-dce"});
  }
  return flags;
}

Words library_flags(const Words& libraries) {
  Words flags;
  for (const std::string& library : libraries) {
    append(flags, {library, "-Wl,-rpath," + fs::path(library).parent_path().string()});
  }
  return flags;
}

class Build {
 public:
  Build(const Sources& sources, const Site& site)
      : sources_(sources), site_(site), folder_(site.folder() + "/build") {
    fs::create_directories(folder_);
    needs_.foreign_code = std::any_of(
        sources.link_flags.begin(), sources.link_flags.end(), [](const std::string& flag) {
          return flag.starts_with("-l") && flag != "-lm" && flag != "-lpthread";
        });
    for (const fs::path& file : sources.files) {
      if (is_source(file)) units_.push_back(prepare(file));
      needs_.foreign_code |= is_linker_input(file);
    }
  }

  Built run() {
    std::string complaints = compile_all();
    // Headers may bring in more than the sources show.
    const Needs guessed = needs_;
    for (const Unit& unit : units_) needs_.scan(read_file_or_empty(unit.object + ".d"));
    if (needs_.boost && list(build_info::boost_libraries).empty()) {
      throw Error(
          "this program uses Boost.MPI, but mpilab was built without one that links its MPI "
          "library");
    }
    if (needs_ != guessed) complaints = compile_all();
    // Our macros suit nearly all code, but not one that declares MPI's functions itself. The
    // user's own errors also read better without them.
    if (!complaints.empty()) {
      plain_calls_ = true;
      complaints = compile_all();
    }
    if (complaints.empty()) complaints = link();
    if (complaints.empty()) return {folder_ + "/program", {}, needs_.is_all_ours()};
    if (const std::string trouble = compiler_trouble(); !trouble.empty()) throw Error(trouble);
    return {.errors = read_compile_errors(complaints, sources_.files)};
  }

 private:
  struct Unit {
    fs::path source;
    fs::path input;  ///< The source, or a copy of it in UTF-8.
    std::string object;
  };

  Unit prepare(const fs::path& file) {
    const std::string bytes = read_file(file);
    const std::string stem = fmt::format("{}/{}", folder_, units_.size());
    Unit unit{file,
              file.native().starts_with('-') || file.native().starts_with('@') ? "." / file : file,
              stem + ".o"};
    std::string text = bytes;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
      text = plain_text(bytes);
      unit.input = stem + file.extension().string();
      const std::string name = replace_all(replace_all(file.native(), "\\", "\\\\"), "\"", "\\\"");
      write_file(unit.input, fmt::format("#line 1 \"{}\"\n{}", name, text));
    }
    needs_.scan(text);
    return unit;
  }

  [[nodiscard]] Command command(Words words) const {
    words.insert(words.begin(), build_info::compiler);
    return site_.own({std::move(words), {{"LC_ALL", "C"}, {"TMPDIR", folder_}}});
  }

  [[nodiscard]] Command compile_command(const Unit& unit) const {
    Words words = checking_flags();
    if (is_c_source(unit.source)) {
      append(words, {"-x", "c"});
    } else {
      append(words, {"-x", "c++", "-std=gnu++20", "-fsanitize=return"});
    }
    words.push_back(needs_.is_all_ours() ? "-D_GLIBCXX_SANITIZE_VECTOR"
                                         : "-DMPILAB_PLAIN_CONSTANTS");
    if (plain_calls_) words.emplace_back("-DMPILAB_PLAIN_CALLS");
    if (needs_.openmp) words.emplace_back("-fopenmp");
    append(words,
           {"-I", installation::shared("include"), "-iquote", absolute(unit.source).parent_path()});
    for (const std::string& flag : list(build_info::mpi_flags)) {
      if (!needs_.bindings || !contains(flag, "SKIP_MPICXX")) words.push_back(flag);
    }
    for (const std::string& folder : list(build_info::boost_includes))
      append(words, {"-idirafter", folder});
    append(words, sources_.compile_flags);
    append(words, {"-MD", "-MF", unit.object + ".d", "-c", unit.input, "-o", unit.object});
    return command(std::move(words));
  }

  static std::string complaints_of(Child& compiler) {
    const Captured result = collect(compiler, after(compile_timeout), std::size_t{1} << 20);
    if (!result.status)
      return fmt::format("error: compiling takes more than {} s", compile_timeout.count());
    return result.ok() ? "" : result.errors + "\n";
  }

  /// Returns what the compiler says about the units that fail.
  std::string compile_all() {
    const auto at_once = static_cast<std::size_t>(usable_cores());
    std::string complaints;
    std::list<Child> running;
    for (std::size_t next = 0; next < units_.size() || !running.empty();) {
      if (next < units_.size() && running.size() < at_once) {
        running.emplace_back(compile_command(units_[next++])).input.close();
        continue;
      }
      complaints += complaints_of(running.front());
      running.pop_front();
    }
    return complaints;
  }

  std::string link() {
    Words words{"-fsanitize=address", "-pthread", "-o", folder_ + "/program"};
    if (needs_.openmp) words.emplace_back("-fopenmp");
    for (const Unit& unit : units_) words.push_back(unit.object);
    for (const fs::path& file : sources_.files) {
      if (is_linker_input(file)) append(words, library_flags({absolute(file)}));
    }
    append(words, sources_.compile_flags);
    append(words, sources_.link_flags);
    if (needs_.boost) append(words, library_flags(list(build_info::boost_libraries)));
    if (needs_.bindings) append(words, library_flags(list(build_info::mpi_bindings)));
    append(words, library_flags(list(build_info::mpi_libraries)));
    // The calls' notes must find the recorder, which is not there to link with.
    words.emplace_back("-Wl,-z,dynamic-undefined-weak");
    Child linker(command(std::move(words)));
    linker.input.close();
    return complaints_of(linker);
  }

  const Sources& sources_;
  const Site& site_;
  std::string folder_;
  std::vector<Unit> units_;
  Needs needs_;
  bool plain_calls_ = false;
};

}  // namespace

bool is_c_source(const fs::path& file) {
  return file.extension() == ".c";
}

bool is_source(const fs::path& file) {
  return has_extension(file, {".c", ".cpp", ".cc", ".cxx", ".c++", ".cp"});
}

bool is_linker_input(const fs::path& file) {
  return has_extension(file, {".o", ".a", ".so"});
}

Built build_program(const Sources& sources, const Site& site) {
  return Build(sources, site).run();
}

std::string compiler_trouble() {
  Words words{build_info::compiler, "-fsanitize=address", "-shared", "-fPIC", "-o", "/dev/null"};
  append(words, list(build_info::mpi_flags));
  append(words, {"-include", "mpi.h", "-x", "c", "/dev/null", "-x", "none"});
  append(words, list(build_info::mpi_libraries));
  const Captured trial = capture({words, {{"LC_ALL", "C"}}}, compile_timeout);
  if (trial.ok()) return "";
  return fmt::format("{} cannot build even an empty MPI program with AddressSanitizer: {}",
                     build_info::compiler, trim(trial.errors));
}

}  // namespace mpilab
