#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compile/precompiled.hpp"
#include "diagnose/finding.hpp"

namespace mpilab {

bool is_c_source(const std::filesystem::path& file);
bool is_source(const std::filesystem::path& file);
bool is_kernel_source(const std::filesystem::path& file);
bool is_header(const std::filesystem::path& file);
/// Objects and libraries, which are only linked.
bool is_linker_input(const std::filesystem::path& file);

/// The function that the first source must define.
struct WantedFunction {
  std::string names;      ///< Spaces part them, if there are several,
  std::string signature;  ///< and semicolons part their declarations.

  /// The line of `source` that defines it, or else the first.
  [[nodiscard]] Place place_in(const std::filesystem::path& source) const;
  [[nodiscard]] Finding missing_from(const std::filesystem::path& source) const;
};

struct Sources {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;
  toolchain::Purpose purpose = toolchain::Purpose::checked_program;
  std::optional<WantedFunction> function;
  const PrecompiledHeader* precompiled = nullptr;
};

struct Built {
  std::filesystem::path program;  ///< Empty if there are errors.
  std::vector<Finding> errors;
  toolchain::Needs needs;

  /// What the recorder must be told about this program.
  [[nodiscard]] Variables variables() const;
};

/// Compiles and links in the site's folder, in place of the site's last build. Throws Error if a
/// file cannot be read, or if the compiler or MPI's header is at fault.
Built build_program(const Sources& sources, const Site& site);
/// The same with a shell command that makes `program` in `folder`, which lies in the site's.
Built build_with_command(const std::string& command, const std::filesystem::path& folder,
                         const std::string& program, const Site& site);

}  // namespace mpilab
