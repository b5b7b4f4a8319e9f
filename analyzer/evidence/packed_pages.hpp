#pragma once

#include <cstddef>

namespace gpugather {

inline constexpr std::size_t database_page_bytes = 16384;

// Names an SQLite file system whose files are in memory, each page compressed, and last as long as their connection.
// What outgrows SQLite's cache goes there: evidence is not yet redacted, so it must never reach a disk.
const char* packed_pages_vfs();

}  // namespace gpugather
