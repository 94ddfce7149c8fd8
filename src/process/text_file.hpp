#pragma once

#include <string>

namespace mpilab {

/// The bytes of a text file as UTF-8 with LF line ends and no byte-order mark. It may have been
/// saved with any line ends, and in UTF-16 or UTF-32 with a mark. Throws Error.
std::string plain_text(std::string bytes);

}  // namespace mpilab
