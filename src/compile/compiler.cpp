#include "compile/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <sstream>

#include "base/text.hpp"
#include "build_info.hpp"
#include "compile/diagnostics.hpp"
#include "process/machine.hpp"
#include "process/text_file.hpp"
#include "wire/ring.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;
using toolchain::append;
using toolchain::Needs;
using toolchain::Words;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::find(extensions.begin(), extensions.end(), lower_case(file.extension().native())) !=
         extensions.end();
}

std::string complaints_of(Child& compiler) {
  const Captured result = collect(compiler, after(toolchain::timeout), std::size_t{1} << 20);
  if (!result.status)
    throw TooBusy(fmt::format("compiling takes more than {} s", toolchain::timeout.count()));
  return result.ok() ? "" : result.errors + "\n";
}

class Build {
 public:
  Build(const Sources& sources, const Site& site)
      : sources_(sources), site_(site), folder_(site.fresh_folder("build")) {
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
    if (needs_.boost && !toolchain::has_boost()) {
      throw Error(
          "this program uses Boost.MPI, but mpilab was built without one that links its MPI "
          "library");
    }
    if (needs_ != guessed) complaints = compile_all();
    // Our macros suit nearly all code, but not one that declares MPI's functions itself. The
    // user's own errors also read better without them.
    if (!complaints.empty()) {
      plain_calls_ = true;
      const bool had_check = std::exchange(checks_signature_, false);
      complaints = compile_all();
      checks_signature_ = had_check;
      if (complaints.empty() && checks_signature_ && !compile_all().empty())
        return wrong_signature();
    }
    // Each build has a name of its own, so that no host mistakes it for an earlier one.
    const std::string program = folder_ + "/program-" + random_digits(6);
    if (complaints.empty()) complaints = link(program);
    if (complaints.empty()) return {program, {}, needs_};
    for (const std::string& flag : sources_.link_flags) {
      const bool is_ours = sources_.function && flag.ends_with(".a");
      if (is_ours && (contains(complaints, "cannot open " + flag) ||
                      contains(complaints, "cannot find " + flag)))
        throw Error("the linker cannot read " + flag + ", which is part of mpilab or of the lab");
    }
    for (const std::string& name : split(sources_.function ? sources_.function->names : "")) {
      if (contains(replace_all(complaints, "`", "'"), "undefined reference to '" + name))
        return wrong_signature();
    }
    std::vector<Finding> errors = read_compile_errors(complaints, sources_.files);
    if (const std::string trouble = toolchain::trouble(); !trouble.empty()) throw Error(trouble);
    return {.errors = std::move(errors)};
  }

 private:
  struct Unit {
    fs::path source;
    fs::path input;  ///< The source, or a copy of it in UTF-8.
    std::string object;
    std::string text;
  };

  Unit prepare(const fs::path& file) {
    const std::string bytes = read_file(file);
    const std::string stem = fmt::format("{}/{}", folder_, units_.size());
    Unit unit{file,
              file.native().starts_with('-') || file.native().starts_with('@') ? "." / file : file,
              stem + ".o"};
    std::string& text = unit.text = bytes;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
      text = plain_text(bytes);
      unit.input = stem + file.extension().string();
      const std::string name = replace_all(replace_all(file.native(), "\\", "\\\\"), "\"", "\\\"");
      write_file(unit.input, fmt::format("#line 1 \"{}\"\n{}", name, text));
    }
    needs_.scan(text);
    return unit;
  }

  /// A source that compiles behind the user's only if that has the wanted function.
  [[nodiscard]] std::string write_signature_check(bool is_c) const {
    const auto& [names, signature] = *sources_.function;
    std::string path = folder_ + "/signature";
    std::string text =
        is_c ? signature + ";\n" : "namespace mpilab_wanted { " + signature + "; }\n";
    for (const std::string& name : split(is_c ? "" : names))
      text += fmt::format("decltype(&mpilab_wanted::{0}) mpilab_found_{0} = &::{0};\n", name);
    write_file(path, text);
    return path;
  }

  [[nodiscard]] Built wrong_signature() const {
    return {.errors = {sources_.function->missing_from(sources_.files[0])}};
  }

  [[nodiscard]] Command compile_command(const Unit& unit) const {
    const bool is_c = is_c_source(unit.source);
    Words words = toolchain::compile_flags(sources_.purpose, is_c, needs_);
    if (plain_calls_) words.emplace_back("-DMPILAB_PLAIN_CALLS");
    append(words, sources_.compile_flags);
    if (sources_.precompiled != nullptr)
      append(words, sources_.precompiled->flags_for(unit.text, words));
    append(words, {"-iquote", absolute(unit.source).parent_path(), "-MD", "-MF", unit.object + ".d",
                   "-c", "-o", unit.object});
    const bool is_checked = checks_signature_ && &unit == units_.data();
    append(words, is_checked ? Words{"-include", absolute(unit.input), write_signature_check(is_c)}
                             : Words{unit.input});
    return toolchain::command(site_, folder_, std::move(words));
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

  std::string link(const std::string& program) {
    Words words{"-o", program};
    for (const Unit& unit : units_) words.push_back(unit.object);
    for (const fs::path& file : sources_.files) {
      if (is_linker_input(file)) append(words, toolchain::library_flags({absolute(file)}));
    }
    append(words, sources_.compile_flags);
    append(words, sources_.link_flags);
    append(words, toolchain::link_flags(sources_.purpose, needs_));
    Child linker(toolchain::command(site_, folder_, std::move(words)));
    linker.input.close();
    return complaints_of(linker);
  }

  const Sources& sources_;
  const Site& site_;
  std::string folder_;
  std::vector<Unit> units_;
  Needs needs_;
  bool plain_calls_ = false;
  bool checks_signature_ = sources_.function.has_value();
};

}  // namespace

bool is_c_source(const fs::path& file) {
  return file.extension() == ".c";
}

bool is_source(const fs::path& file) {
  return has_extension(file, {".c", ".cpp", ".cc", ".cxx", ".c++", ".cp"});
}

bool is_kernel_source(const fs::path& file) {
  return has_extension(file, {".cl", ".cu"});
}

bool is_header(const fs::path& file) {
  return file.extension() == ".h" || file.extension() == ".hpp";
}

bool is_linker_input(const fs::path& file) {
  return has_extension(file, {".o", ".a", ".so"});
}

Built build_program(const Sources& sources, const Site& site) {
  return Build(sources, site).run();
}

Built build_with_command(const std::string& command, const fs::path& folder,
                         const std::string& program, const Site& site) {
  // The usual names must lead to this build's MPI, which may not be the default one.
  const fs::path wrappers = site.fresh_folder("wrappers");
  const fs::path mpicxx = build_info::mpicxx;
  for (const char* name : {"mpicxx", "mpic++", "mpiCC"}) create_symlink(mpicxx, wrappers / name);
  const std::string mpicc =
      replace_all(replace_all(mpicxx.filename().native(), "cxx", "cc"), "c++", "cc");
  create_symlink(mpicxx.parent_path() / mpicc, wrappers / "mpicc");
  Child shell(
      site.own({{"sh", "-c", "cd \"$0\" && " + command, folder},
                {{"LC_ALL", "C"},
                 {"PATH", wrappers.string() + ":" + environment("PATH").value_or("/usr/bin")}}},
               folder, {.cpu_seconds = 60}));
  shell.input.close();
  std::string complaints = complaints_of(shell);
  if (complaints.empty() && !is_regular_file(symlink_status(folder / program)))
    complaints = "error: the build makes no file " + program;
  if (complaints.empty()) return {folder / program, {}, {.foreign_code = true}};
  if (const std::string trouble = toolchain::trouble(); !trouble.empty()) throw Error(trouble);
  std::vector<Finding> errors = read_compile_errors(complaints, {});
  for (Finding& error : errors) {
    for (Witness& witness : error.where) witness.place.file = folder / witness.place.file;
  }
  return {.errors = errors};
}

Place WantedFunction::place_in(const fs::path& source) const {
  std::istringstream text(plain_text(read_file(source)));
  int number = 1;
  for (std::string line; std::getline(text, line); ++number) {
    const std::string code = line.substr(0, line.find("//"));
    if (contains(join(split(code), ""), split(names)[0] + "(") && !trim(code).ends_with(';'))
      return {source, number};
  }
  return {source, 1};
}

Finding WantedFunction::missing_from(const fs::path& source) const {
  return {.kind = Kind::compile_error,
          .message =
              "The lab calls this function, so the file must define it just so, and not as "
              "static:\n" +
              replace_all(signature, "; ", "\n"),
          .where = {{.place = place_in(source)}}};
}

Variables Built::variables() const {
  return needs.is_all_ours() ? Variables{{wire::constants_variable, "1"}} : Variables{};
}

}  // namespace mpilab
