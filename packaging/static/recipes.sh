# shellcheck shell=bash
# Builds of the libraries for which Debian has no usable archive. Each gets the source package as NAME=VERSION, runs in
# an empty folder, and leaves its lib*.a somewhere below it.
: "${home:?}" "${root:?}" "${triplet:?}"

enter_source() {
  own_apt source "$1"
  cd ./*/ || return
}

compile() { "$triplet-gcc" --sysroot="$root" -O2 -DNDEBUG -c "$@"; }

build_with_cmake() { # SOURCE CMAKE_OPTION...
  enter_source "$1"
  cmake -S . -B ../build -G Ninja --toolchain "$home/toolchain.cmake" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_{C,CXX}_FLAGS='-O2 -DNDEBUG -fstack-protector-strong -D_FORTIFY_SOURCE=2' "${@:2}"
  cmake --build ../build --parallel "$(nproc)"
}

# Debian's archive, with its calls to the locale sent to utf8_locale.cpp.
adapt_libarchive() {
  local renames=(--redefine-sym __ctype_get_mb_cur_max=utf8_mb_cur_max) name
  for name in nl_langinfo iconv_open mbrtowc wcrtomb; do renames+=(--redefine-sym "$name=utf8_$name"); done
  "$triplet-objcopy" "${renames[@]}" "$root/usr/lib/$triplet/libarchive.a" libarchive.a
}

# Debian's archive needs Kerberos, which exists only as shared libraries. A cross build cannot try poll(), and would fall
# back to select(), which fails beyond 1,024 descriptors.
build_curl() {
  build_with_cmake "$1" -D{HAVE_POLL_FINE,HTTP_ONLY,USE_NGHTTP2,CURL_USE_OPENSSL}=ON -DCURL_CA_{BUNDLE,PATH}=none \
    -DCURL_DISABLE_{ALTSVC,COOKIES,DOH,HSTS,NETRC,NTLM}=ON \
    -D{BUILD_CURL_EXE,BUILD_TESTING,ENABLE_MANUAL,PICKY_COMPILER,USE_LIBIDN2,CURL_USE_LIBPSL,CURL_USE_LIBSSH2}=OFF
}

build_httplib() {
  local features
  read -ra features < <(grep -oE -- '-DCPPHTTPLIB_\w+' "$root/usr/lib/$triplet/pkgconfig/cpp-httplib.pc" | xargs)
  enter_source "$1"
  python3 ./split.py
  compile "${features[@]}" out/httplib.cc
  ar rc libcpp-httplib.a httplib.o
}

build_isal() {
  enter_source "$1"
  make -f Makefile.unx -j "$(nproc)" lib units=igzip lib_name=libisal.a host_cpu="${triplet%%-*}" CC="$triplet-gcc" \
    DEBUG= DEBUG_nasm=
}

# The packaged headers hold the whole implementation.
build_tomlplusplus() {
  compile -x c++ -std=c++20 -DTOML_HEADER_ONLY=0 -DTOML_IMPLEMENTATION "$root/usr/include/toml++/toml.h" -o toml.o
  ar rc libtomlplusplus.a toml.o
}

# The upstream tarball builds an archive; Debian's packaging makes it a shared library.
build_wslay() {
  own_apt source --tar-only "$1"
  tar --extract --strip-components=1 --file ./*.orig.tar.*
  compile -DHAVE_{ARPA_INET,NETINET_IN}_H -I lib/includes lib/*.c
  ar rc libwslay.a ./*.o
}
