# shellcheck shell=bash
# Debian's packages and sources for any architecture. apt gets a state of its own, so this needs no root and leaves the
# system's as it is. Set `architecture` and `home`, the folder for that state and for `root`, where packages are unpacked.
: "${architecture:?}" "${home:?}"
root=$home/root

own_apt() {
  apt-get -qq -o Dir::State="$home/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$home/apt" \
    -o Dir::Etc::SourceList="$home/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null -o Debug::NoLocking=true \
    -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o APT::Sandbox::User="$(id -un)" \
    -o APT::Install-Recommends=false "$@"
}

# From the mirrors that the system takes this release from.
update_package_lists() {
  local release
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  mkdir -p "$home"/apt/{lists,archives}/partial
  # shellcheck disable=SC2016 # apt expands them
  apt-get indextargets --format '$(CODENAME) $(REPO_URI) $(RELEASE)' 'Origin: Debian' 'Component: main' | sort -u |
    sed -nE "s/^$release(-updates|-security)? (.*)/deb \2 main\ndeb-src \2 main/p" >"$home/apt/sources.list"
  [[ -s $home/apt/sources.list ]] || { echo "apt knows no Debian mirror; run apt-get update" >&2 && return 1; }
  own_apt update
}

# With all that they depend on. `packages` gets a line for each: its name, its source package and that one's version.
unpack_packages() { # PACKAGE...
  local wanted deb link
  wanted=$(own_apt --simulate install "$@" | sed -nE 's/^Inst (\S+) \((\S+) .*/\1=\2/p' | sort)
  [[ ! -f $home/unpacked || $(<"$home/unpacked") != "$wanted" ]] || return 0
  rm -rf "$root" "$home"/{unpacked,packages} "$home"/apt/archives/*.deb
  own_apt --download-only install "$@"
  for deb in "$home"/apt/archives/*.deb; do
    dpkg-deb --extract "$deb" "$root"
    # shellcheck disable=SC2016 # dpkg expands them
    dpkg-deb --show --showformat '${Package} ${source:Package} ${source:Version}\n' "$deb" >>"$home/packages"
    dpkg-deb --fsys-tarfile "$deb" | tar --list | sed 's/^\.//' >"$root/$(dpkg-deb --field "$deb" Package).list"
  done
  find "$root" -lname '/*' | while read -r link; do ln -sfnr "$root$(readlink "$link")" "$link"; done
  echo "$wanted" >"$home/unpacked"
}

source_of() { awk -v name="$1" '$1 == name { print $2 "=" $3 }' "$home/packages"; }

package_of() { (cd "$root" && grep -lxF "$1" ./*.list | sed -E 's|^\./(.*)\.list$|\1|'); }

# Debian's copyright files refer to the common licences by path, so those come too.
keep_licence() { # PACKAGE FOLDER
  local copyright=$root/usr/share/doc/$1/copyright source common
  source=$(source_of "$1")
  install -D -m 644 "$copyright" "$2/${source%=*}"
  for common in /usr/share/common-licenses/*; do
    ! grep -qE "$common([^-[:alnum:]]|$)" "$copyright" || install -D -m 644 -t "$2/common-licenses" "$common"
  done
  echo "$source" >>"$2/SOURCES"
  sort -u -o "$2/SOURCES" "$2/SOURCES"
}
