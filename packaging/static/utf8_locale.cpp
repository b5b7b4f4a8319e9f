// libarchive converts the names in an archive to the locale's character set, and glibc reads locales and converters
// from the host. recipes.sh sends its calls here, where the character set is always UTF-8.
#include <iconv.h>
#include <langinfo.h>
#include <utf8.h>

#include <cerrno>
#include <clocale>
#include <cstddef>
#include <cwchar>

namespace {

std::size_t illegal_sequence() {
  errno = EILSEQ;
  return static_cast<std::size_t>(-1);
}

}  // namespace

extern "C" {

// The linker's stand-in for bundle/walk/unpackers.cpp, which would load C.UTF-8.
locale_t __wrap_newlocale(int /*categories*/, const char* /*name*/, locale_t /*base*/) { return LC_GLOBAL_LOCALE; }

const char* utf8_nl_langinfo(nl_item item) { return item == CODESET ? "UTF-8" : nl_langinfo(item); }

std::size_t utf8_mb_cur_max() { return 4; }

// libarchive has converters of its own for UTF-8 and UTF-16.
iconv_t utf8_iconv_open(const char* /*to*/, const char* /*from*/) {
  errno = EINVAL;
  return reinterpret_cast<iconv_t>(-1);  // NOLINT(performance-no-int-to-ptr): iconv's value for failure
}

std::size_t utf8_mbrtowc(wchar_t* character, const char* bytes, std::size_t size, std::mbstate_t* /*state*/) {
  const char* next = bytes;
  try {
    *character = static_cast<wchar_t>(utf8::next(next, bytes + size));
  } catch (const utf8::exception&) {
    return illegal_sequence();
  }
  return *character == 0 ? 0 : static_cast<std::size_t>(next - bytes);
}

std::size_t utf8_wcrtomb(char* bytes, wchar_t character, std::mbstate_t* /*state*/) {
  try {
    return static_cast<std::size_t>(utf8::append(static_cast<char32_t>(character), bytes) - bytes);
  } catch (const utf8::exception&) {
    return illegal_sequence();
  }
}
}
