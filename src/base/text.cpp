#include "base/text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace mpilab {

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) text += separator;
    text += pieces[i];
  }
  return text;
}

std::string join_with_and(std::span<const std::string> pieces) {
  if (pieces.size() < 2) return join(pieces, "");
  return join(pieces.first(pieces.size() - 1), ", ") + " and " + pieces.back();
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto start = text.find_first_not_of(blanks);
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(blanks) - start + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string name_ranks(std::span<const int> ranks) {
  std::vector<std::string> pieces;
  for (std::size_t first = 0; first < ranks.size();) {
    std::size_t last = first;
    while (last + 1 < ranks.size() && ranks[last + 1] == ranks[last] + 1) ++last;
    pieces.push_back(std::to_string(ranks[first]));
    if (last - first >= 2) {
      pieces.back().append("-").append(std::to_string(ranks[last]));
      first = last;
    }
    ++first;
  }
  return (ranks.size() == 1 ? "rank " : "ranks ") + join_with_and(pieces);
}

std::string wrap(std::string_view text, std::string_view indent, std::size_t width) {
  std::string wrapped;
  for (const std::string& paragraph : split(text, "\n")) {
    std::string line;
    for (const std::string& word : split(paragraph, " ")) {
      if (!line.empty() && indent.size() + display_width(line) + 1 + display_width(word) > width) {
        wrapped.append(indent).append(line).append("\n");
        line.clear();
      }
      line.append(line.empty() ? "" : " ").append(word);
    }
    wrapped.append(indent).append(line).append("\n");
  }
  return wrapped;
}

std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte < 0x20 && c != '\n' && c != '\t') || byte == 0x7F) {
      shown += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      shown += c;
    }
  }
  return shown;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace mpilab
