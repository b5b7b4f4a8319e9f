#!/usr/bin/env bash
# prepare.sh ARCHITECTURE FOLDER: fills FOLDER with what the self-contained executable and the image are made of, and
# redoes only what Debian or a recipe has changed.
#   lib/, licenses/   the archives of libraries.txt, and their licences
#   root/             Debian's packages for the architecture, unpacked
#   toolchain.cmake   compiles against that root
set -euo pipefail
shopt -s inherit_errexit
here=$(dirname "$(realpath "$0")")
architecture=$1
home=$(realpath -m "$2")
triplet=$(dpkg-architecture --host-arch "$architecture" --query DEB_HOST_MULTIARCH 2>/dev/null)
# shellcheck source=packaging/static/debian.sh
source "$here/debian.sh"
# shellcheck source=packaging/static/recipes.sh
source "$here/recipes.sh"

runtime_packages=(libc6-dev libstdc++6)
image_packages=(bash busybox-static tar procps util-linux)

libraries() { grep -v '^#' "$here/libraries.txt"; }

write_toolchain() {
  cat >"$home/toolchain.cmake" <<END_OF_FILE
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${triplet%%-*})
set(CMAKE_SYSROOT "$root")
set(CMAKE_C_COMPILER $triplet-gcc)
set(CMAKE_CXX_COMPILER $triplet-g++)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} "$root")
set(ENV{PKG_CONFIG_LIBDIR} "$root/usr/lib/$triplet/pkgconfig:$root/usr/share/pkgconfig")
END_OF_FILE
}

add_built() { # PACKAGE RECIPE [ARGUMENT...]
  local source built work=$home/work
  source=$(source_of "$1")
  built=$home/built/$source-$({ declare -f "$2" build_with_cmake compile && echo "$*"; } | sha256sum | cut -c1-12)
  if [[ ! -d $built ]]; then
    echo "building $source for $architecture" >&2
    rm -rf "$work"
    mkdir -p "$work"/{source,archives} "$home/built"
    # In the background, since `||` would turn off `set -e` within the recipe.
    (cd "$work/source" && "$2" "$source" "${@:3}") >"$work/log" 2>&1 </dev/null &
    wait $! || { tail -n 40 "$work/log" >&2 && return 1; }
    find "$work/source" -name 'lib*.a' -exec mv -t "$work/archives" {} +
    mv "$work/archives" "$built"
    rm -r "$work"
  fi
  ln "$built"/*.a "$home/lib"
}

add_library() { # PACKAGE HOW [WITH...]
  local name
  case $2 in
    packaged) for name in "${@:3}"; do ln -L "$root/usr/lib/$triplet/lib$name.a" "$home/lib"; done ;;
    cmake) add_built "$1" build_with_cmake "${@:3}" ;;
    recipe) add_built "$1" "${@:3}" ;;
    *) echo "libraries.txt: $1 must be packaged, cmake or recipe" >&2 && return 1 ;;
  esac
  keep_licence "$1" "$home/licenses"
}

# glibc has the linker warn of each function that may load a module, and cmake/Static.cmake makes that an error.
# These two load none, because of no_modules.cpp.
accept_host_lookups() {
  "$triplet-objcopy" --preserve-dates --remove-section=.gnu.warning.{getaddrinfo,gethostbyname} "$root/usr/lib/$triplet/libc.a"
}

mkdir -p "$home"
exec {lock}>"$home/lock"
flock "$lock"
update_package_lists
mapfile -t library_packages < <(libraries | cut -d' ' -f1)
unpack_packages "${library_packages[@]}" "${runtime_packages[@]}" "${image_packages[@]}"
accept_host_lookups
write_toolchain
rm -rf "${home:?}"/{lib,licenses}
mkdir "$home/lib"
for package in "${runtime_packages[@]}"; do keep_licence "$package" "$home/licenses"; done
while read -ra line; do add_library "${line[@]}"; done < <(libraries)
