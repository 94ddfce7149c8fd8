#pragma once

// AddressSanitizer's interface. The functions are null in a program that was built without it.

#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] void* __asan_region_is_poisoned(const void* begin, std::size_t bytes);
[[gnu::weak]] void __asan_poison_memory_region(const void* begin, std::size_t bytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const void* begin, std::size_t bytes);
[[gnu::weak]] void __asan_get_shadow_mapping(std::size_t* scale, std::size_t* offset);
[[gnu::weak]] void __asan_set_error_report_callback(void (*callback)(const char* report));
[[gnu::weak]] const char* __asan_get_report_description();
[[gnu::weak]] void* __asan_get_report_address();
[[gnu::weak]] int __asan_get_report_access_type();
[[gnu::weak]] std::size_t __asan_get_report_access_size();
[[gnu::weak]] void __sanitizer_set_report_fd(void* descriptor);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace mpilab::record {

inline bool has_sanitizer() {
  return __asan_region_is_poisoned != nullptr;
}

}  // namespace mpilab::record
