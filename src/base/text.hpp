#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mpilab {

/// The number that is the whole of `text`, if it is one and fits T.
template <class T>
std::optional<T> parse_number(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The non-empty pieces of `text` between any of the `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators = " \t\r\n");
std::string join(std::span<const std::string> pieces, std::string_view separator);
/// "a", "a and b", "a, b and c".
std::string join_with_and(std::span<const std::string> pieces);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// "1 rank", "3 ranks".
std::string count_of(std::int64_t count, std::string_view noun);
/// "rank 2", "ranks 0 and 1", "ranks 0-3, 5 and 7". `ranks` is sorted.
std::string name_ranks(std::span<const int> ranks);

/// Breaks lines at spaces so that they fit `width` columns, and puts `indent` before each.
std::string wrap(std::string_view text, std::string_view indent, std::size_t width = 92);
/// How many columns UTF-8 text takes, at one for each code point.
std::size_t display_width(std::string_view text);
/// `text` with control characters spelled out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// The value of an environment variable that is set and not empty.
std::optional<std::string> environment(const char* name);

}  // namespace mpilab
