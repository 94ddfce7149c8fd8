#pragma once

#include <string>

#include "compile/toolchain.hpp"

namespace mpilab {

/// The headers with which a student's file begins, compiled ahead of its next save. It is used only
/// for a file that includes them all itself, so it cannot hide a missing #include.
class PrecompiledHeader {
 public:
  explicit PrecompiledHeader(const Site& site) : site_(site) {}

  /// Compiles the headers of this source text, unless that has been done.
  void prepare(const std::string& text, bool is_c);
  /// What to add to `flags` for compiling this source text; nothing if the header does not suit.
  [[nodiscard]] toolchain::Words flags_for(const std::string& text,
                                           const toolchain::Words& flags) const;

 private:
  [[nodiscard]] std::string path() const { return site_.folder() + "/headers.h"; }

  const Site& site_;
  toolchain::Words includes_;
  toolchain::Words flags_;
  bool is_usable_ = false;
};

}  // namespace mpilab
