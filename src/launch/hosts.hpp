#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mpilab {

struct Host {
  std::string name;
  int slots = 1;
  int max_slots = 0;  ///< 0 if the host may be oversubscribed without limit.
  std::string user;

  bool operator==(const Host&) const = default;
};

inline constexpr int most_hosts = 200'000;
inline constexpr int most_slots = 100'000'000;  ///< Of all hosts together.

/// Hosts in the order of their first mention. Repeats add up.
class HostList {
 public:
  /// Throws Error for an impossible name, a second user for one host, or a passed limit.
  void add(Host host);
  [[nodiscard]] const std::vector<Host>& hosts() const { return hosts_; }

 private:
  std::vector<Host> hosts_;
  std::unordered_map<std::string, std::size_t> index_;
  int slots_ = 0;
};

int total_slots(const std::vector<Host>& hosts);

/// Spreads `ranks` in proportion to slots. Returns the hosts that get any, each with its share as
/// its slots. Throws Error if their max_slots leave too little room.
std::vector<Host> place_ranks(const std::vector<Host>& hosts, int ranks);

/// A count of slots: a whole number from 1 up. Throws Error.
int read_slot_count(std::string_view text);
/// Slurm's host list: "lx[08-10,15],head". Throws Error.
std::vector<std::string> expand_host_names(std::string_view text);
/// Slurm's count list: "2(x3),1". Throws Error.
std::vector<int> expand_slot_counts(std::string_view text);
bool is_ipv6_address(const std::string& text);

}  // namespace mpilab
