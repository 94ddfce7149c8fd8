#include "launch/hosts.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mpilab {
namespace {

/// Names reach ssh's and the launcher's command lines, so nothing but these characters may pass.
bool is_plain_name(std::string_view name) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  return !name.empty() && name.size() <= 253 && name[0] != '-' && name[0] != '.' &&
         std::all_of(name.begin(), name.end(), is_plain);
}

void check_names(const Host& host) {
  const std::string shown = printable(host.name.substr(0, 80));
  if (host.name.starts_with('-')) {
    throw Error(fmt::format("'{}' is an option, not a host name", shown));
  }
  in_addr address{};
  if (!host.name.empty() && host.name.find_first_not_of("0123456789.") == std::string::npos &&
      inet_pton(AF_INET, host.name.c_str(), &address) != 1) {
    throw Error(fmt::format(
        "'{}' is neither a host name nor an address; for a count, write 'HOST slots=N'", shown));
  }
  if (!is_plain_name(host.name) && !is_ipv6_address(host.name)) {
    throw Error(fmt::format(
        "'{}' is not a host name: use letters, digits, '.', '-' and '_', at most 253", shown));
  }
  if (!host.user.empty() && !is_plain_name(host.user)) {
    throw Error(fmt::format("'{}' is not a user name", printable(host.user)));
  }
}

Error too_many_hosts() {
  return Error{fmt::format("there are more than {} hosts, which is the limit", most_hosts)};
}

/// "08-10,15" gives 08, 09, 10 and 15.
std::vector<std::string> expand_numbers(std::string_view text) {
  std::vector<std::string> numbers;
  for (const std::string& range : split(text, ", ")) {
    const auto dash = range.find('-');
    const std::string from = range.substr(0, dash);
    const auto first = parse_number<std::uint32_t>(from);
    const auto last =
        dash == std::string::npos ? first : parse_number<std::uint32_t>(range.substr(dash + 1));
    if (!first || !last || *last < *first) {
      throw Error(fmt::format("'{}' is not a rising range such as 01-04", printable(range)));
    }
    if (numbers.size() + (*last - *first) >= most_hosts) throw too_many_hosts();
    for (std::uint64_t n = *first; n <= *last; ++n) {
      numbers.push_back(fmt::format("{:0{}}", n, from.size()));
    }
  }
  if (numbers.empty()) throw Error("'[]' names no host");
  return numbers;
}

}  // namespace

void HostList::add(Host host) {
  check_names(host);
  if (host.slots > most_slots - slots_) {
    throw Error(fmt::format("there are more than {} slots, which is the limit", most_slots));
  }
  slots_ += host.slots;
  const auto [entry, is_new] = index_.try_emplace(lower_case(host.name), hosts_.size());
  if (is_new) {
    if (hosts_.size() == most_hosts) throw too_many_hosts();
    hosts_.push_back(std::move(host));
    return;
  }
  Host& known = hosts_[entry->second];
  if (!host.user.empty() && !known.user.empty() && host.user != known.user) {
    throw Error(fmt::format("{} has two users, {} and {}", host.name, known.user, host.user));
  }
  if (known.user.empty()) known.user = host.user;
  if (known.max_slots > 0 || host.max_slots > 0) {
    known.max_slots = std::min(
        most_slots, std::max(known.max_slots, known.slots) + std::max(host.max_slots, host.slots));
  }
  known.slots += host.slots;
}

int total_slots(const std::vector<Host>& hosts) {
  return std::accumulate(hosts.begin(), hosts.end(), 0,
                         [](int sum, const Host& host) { return sum + host.slots; });
}

std::vector<Host> place_ranks(const std::vector<Host>& hosts, int ranks) {
  std::vector<Host> placed = hosts;
  std::vector<std::size_t> open(hosts.size());
  std::iota(open.begin(), open.end(), 0);
  std::int64_t left = ranks;
  std::int64_t slots = total_slots(hosts);

  // Hosts whose share would pass their max_slots get just that, and the others share the rest.
  for (std::size_t before = 0; before != open.size();) {
    before = open.size();
    std::erase_if(open, [&](std::size_t i) {
      const Host& host = hosts[i];
      if (host.max_slots == 0 || left * host.slots <= host.max_slots * slots) return false;
      placed[i].slots = host.max_slots;
      left -= host.max_slots;
      slots -= host.slots;
      return true;
    });
  }
  if (open.empty()) {
    throw Error(fmt::format("{} do not fit: the hosts' max_slots allow {}", count_of(ranks, "rank"),
                            ranks - left));
  }

  // Shares are rounded down, and the largest remainders get the ranks that are left over.
  std::int64_t spare = left;
  for (const std::size_t i : open) {
    placed[i].slots = static_cast<int>(left * hosts[i].slots / slots);
    spare -= placed[i].slots;
  }
  std::stable_sort(open.begin(), open.end(), [&](std::size_t a, std::size_t b) {
    return left * hosts[a].slots % slots > left * hosts[b].slots % slots;
  });
  for (std::int64_t i = 0; i < spare; ++i) ++placed[open[i]].slots;
  std::erase_if(placed, [](const Host& host) { return host.slots == 0; });
  return placed;
}

int read_slot_count(std::string_view text) {
  const auto count = parse_number<int>(text);
  if (count == 0)
    throw Error("a host needs at least 1 slot, not 0; to leave it out, put # before it");
  if (!count || *count < 0 || *count > most_slots) {
    throw Error(fmt::format("the slot count '{}' is not a whole number from 1 to {}",
                            printable(text.substr(0, 80)), most_slots));
  }
  return *count;
}

std::vector<std::string> expand_host_names(std::string_view text) {
  std::vector<std::string> names;
  std::vector<std::string> stems{""};
  while (true) {
    const auto stop = text.find_first_of(",[");
    for (std::string& stem : stems) stem += text.substr(0, std::min<std::size_t>(stop, 300));
    if (stop == std::string_view::npos || text[stop] == ',') {
      if (!stems[0].empty()) names.insert(names.end(), stems.begin(), stems.end());
      if (stop == std::string_view::npos) return names;
      stems = {""};
      text.remove_prefix(stop + 1);
      continue;
    }
    const auto close = text.find(']', stop);
    if (close == std::string_view::npos) throw Error("a '[' has no ']'");
    const auto numbers = expand_numbers(text.substr(stop + 1, close - stop - 1));
    if (names.size() + stems.size() * numbers.size() > most_hosts) throw too_many_hosts();
    if (stems[0].size() + numbers[0].size() > 253) throw Error("a host name is too long");
    std::vector<std::string> longer;
    for (const std::string& stem : stems) {
      for (const std::string& number : numbers) longer.push_back(stem + number);
    }
    stems = std::move(longer);
    text.remove_prefix(close + 1);
  }
}

std::vector<int> expand_slot_counts(std::string_view text) {
  std::vector<int> counts;
  for (const std::string& item : split(text, ",")) {
    const auto open = item.ends_with(')') ? lower_case(item).find("(x") : std::string::npos;
    const std::size_t times = open == std::string::npos
                                  ? 1
                                  : read_slot_count(item.substr(open + 2, item.size() - open - 3));
    if (counts.size() + times > most_hosts) throw too_many_hosts();
    counts.insert(counts.end(), times, read_slot_count(item.substr(0, open)));
  }
  return counts;
}

bool is_ipv6_address(const std::string& text) {
  in6_addr address{};
  return inet_pton(AF_INET6, text.c_str(), &address) == 1;
}

}  // namespace mpilab
