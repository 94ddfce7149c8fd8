// The linker keeps the first copy of each function of a template. Without this file, all of mpilab
// would use the unoptimised ones of main.cpp.

#include <string>
#include <vector>

template class std::basic_string<char>;
template class std::basic_string_view<char>;
template class std::vector<std::string>;
