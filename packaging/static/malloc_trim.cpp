// jemalloc lacks malloc_trim, and glibc's would bring a second allocator into the link.
#include <fmt/core.h>
#include <jemalloc/jemalloc.h>

#include <cstddef>

extern "C" int malloc_trim(std::size_t /*pad*/) {
  return mallctl(fmt::format("arena.{}.purge", MALLCTL_ARENAS_ALL).c_str(), nullptr, nullptr, nullptr, 0) == 0 ? 1 : 0;
}
