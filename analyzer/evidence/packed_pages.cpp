#include "analyzer/evidence/packed_pages.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gpugather/deflate.hpp"

namespace gpugather {
namespace {

// Without a journal, SQLite writes only whole pages, and reads those or a part of the first.
struct PackedFile : sqlite3_file {
  Deflater deflater{Deflater::Framing::raw, Deflater::Effort::least};
  std::vector<std::string> pages;  // empty if never written
};

PackedFile& packed(sqlite3_file* file) { return *static_cast<PackedFile*>(file); }

int read_page(sqlite3_file* file, void* bytes, int size, sqlite3_int64 offset) try {
  const std::span into(static_cast<char*>(bytes), static_cast<std::size_t>(size));
  const std::size_t index = static_cast<std::size_t>(offset) / database_page_bytes;
  const std::vector<std::string>& pages = packed(file).pages;
  if (index >= pages.size() || pages[index].empty()) {
    std::ranges::fill(into, '\0');
    return index < pages.size() ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
  }
  inflate_exactly(pages[index], database_page_bytes)
      .copy(into.data(), into.size(), static_cast<std::size_t>(offset) % database_page_bytes);
  return SQLITE_OK;
} catch (const std::exception&) {
  return SQLITE_IOERR_READ;
}

int write_page(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) try {
  if (static_cast<std::size_t>(size) != database_page_bytes) return SQLITE_IOERR_WRITE;
  const std::size_t index = static_cast<std::size_t>(offset) / database_page_bytes;
  std::vector<std::string>& pages = packed(file).pages;
  pages.resize(std::max(pages.size(), index + 1));
  std::string page;
  packed(file).deflater.pack({static_cast<const char*>(bytes), database_page_bytes}, Deflater::Then::end, page);
  pages[index] = std::move(page);
  return SQLITE_OK;
} catch (const std::exception&) {
  return SQLITE_IOERR_WRITE;
}

int truncate_pages(sqlite3_file* file, sqlite3_int64 size) {
  std::vector<std::string>& pages = packed(file).pages;
  pages.resize(std::min(pages.size(), static_cast<std::size_t>(size) / database_page_bytes));
  return SQLITE_OK;
}

int measure_pages(sqlite3_file* file, sqlite3_int64* size) {
  *size = std::ssize(packed(file).pages) * sqlite3_int64{database_page_bytes};
  return SQLITE_OK;
}

int close_pages(sqlite3_file* file) {
  std::destroy_at(&packed(file));
  return SQLITE_OK;
}

int do_nothing(sqlite3_file* /*file*/, int /*level*/) { return SQLITE_OK; }

int answer_no(int* answer) {
  *answer = 0;
  return SQLITE_OK;
}

constexpr sqlite3_io_methods packed_file_methods{
    .iVersion = 1,
    .xClose = close_pages,
    .xRead = read_page,
    .xWrite = write_page,
    .xTruncate = truncate_pages,
    .xSync = do_nothing,
    .xFileSize = measure_pages,
    .xLock = do_nothing,
    .xUnlock = do_nothing,
    .xCheckReservedLock = [](sqlite3_file*, int* is_locked) { return answer_no(is_locked); },
    .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
    .xSectorSize = [](sqlite3_file*) { return 0; },
    .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_POWERSAFE_OVERWRITE; }};

int open_pages(sqlite3_vfs* /*vfs*/, const char* /*name*/, sqlite3_file* file, int flags, int* granted) try {
  file->pMethods = nullptr;
  if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
  (new (file) PackedFile)->pMethods = &packed_file_methods;
  if (granted != nullptr) *granted = flags;
  return SQLITE_OK;
} catch (const std::exception&) {
  return SQLITE_NOMEM;
}

}  // namespace

const char* packed_pages_vfs() {
  static sqlite3_vfs vfs = *sqlite3_vfs_find(nullptr);  // for its clock and random numbers
  [[maybe_unused]] static const int registered = [] {
    vfs.zName = "gpugather-packed";
    vfs.szOsFile = sizeof(PackedFile);
    vfs.xOpen = open_pages;
    vfs.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_OK; };
    vfs.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) { return answer_no(exists); };
    vfs.xFullPathname = [](sqlite3_vfs*, const char* name, int size, char* path) {
      sqlite3_snprintf(size, path, "%s", name);
      return SQLITE_OK;
    };
    return sqlite3_vfs_register(&vfs, 0);
  }();
  return vfs.zName;
}

}  // namespace gpugather
