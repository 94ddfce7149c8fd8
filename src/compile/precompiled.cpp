#include "compile/precompiled.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mpilab {
namespace {

using toolchain::Words;

/// The #include <...> lines that come before anything else that could change their meaning.
Words leading_includes(const std::string& text) {
  Words includes;
  for (const std::string& raw : split(text, "\n")) {
    const std::string_view line = trim(raw);
    if (line.empty() || (line.starts_with("//") && !line.ends_with('\\'))) continue;
    const std::string directive = join(split(line.substr(0, line.find("//"))), "");
    if (!directive.starts_with("#include<") || !directive.ends_with('>')) break;
    includes.push_back(directive);
  }
  return includes;
}

}  // namespace

void PrecompiledHeader::prepare(const std::string& text, bool is_c) {
  toolchain::Needs needs;
  needs.scan(text);
  Words flags = toolchain::compile_flags(toolchain::Purpose::checked_answer, is_c, needs);
  Words includes = leading_includes(text);
  if (includes.empty() || (includes == includes_ && flags == flags_)) return;
  is_usable_ = false;
  includes_ = std::move(includes);
  flags_ = flags;
  write_file(path(), join(includes_, "\n") + "\n");
  toolchain::append(flags, {"-x", is_c ? "c-header" : "c++-header", path(), "-o", path() + ".gch"});
  is_usable_ = capture(toolchain::command(site_, site_.folder(), flags), toolchain::timeout).ok();
}

Words PrecompiledHeader::flags_for(const std::string& text, const Words& flags) const {
  const Words own = leading_includes(text);
  const auto is_included = [&](const std::string& line) {
    return std::count(own.begin(), own.end(), line) > 0;
  };
  const bool suits =
      is_usable_ && flags == flags_ && std::all_of(includes_.begin(), includes_.end(), is_included);
  return suits ? Words{"-include", path()} : Words{};
}

}  // namespace mpilab
