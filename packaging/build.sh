#!/usr/bin/env bash
# build.sh OUTPUT_FOLDER BUILD_FOLDER...: packages the self-contained executable of each build, as docs/installing.md
# describes. The first build is for this machine. It needs no root and no container engine.
set -euo pipefail
shopt -s inherit_errexit
umask 022
here=$(dirname "$(realpath "$0")")
dist=$(realpath -m "$1")
builds=("${@:2}")
version=$("${builds[0]}/gpugather-static" --version | cut -d' ' -f2)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$here" log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH
made=()

pack() { tar --create --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" "$@"; }
digest() { sha256sum <"$1" | cut -c1-64; }

# shellcheck source=packaging/image.sh
source "$here/image.sh"

select_build() { # BUILD_FOLDER
  executable=$1/gpugather-static
  home=$(sed -n 's/^GPUGATHER_STATIC_FOLDER:PATH=//p' "$1/CMakeCache.txt")
  architecture=${home##*/}
  # shellcheck source=packaging/static/debian.sh
  source "$here/static/debian.sh"
}

# The man page and the docs are the same for every architecture.
install_into() { # PREFIX
  cmake --install "${builds[0]}" --prefix "$1" >/dev/null
  install "$executable" "$1/bin/gpugather"
}

make_executable() {
  made+=("gpugather-$version-linux-$architecture")
  install "$executable" "$dist/${made[-1]}"
}

make_deb() {
  local tree=$work/deb-$architecture
  install_into "$tree/usr"
  cp -r "$home/licenses" "$tree/usr/share/doc/gpugather"
  gzip -9n "$tree/usr/share/man/man1/gpugather.1"
  mv "$tree/usr/share/zsh/"{site-functions,vendor-completions}
  mkdir "$tree/DEBIAN"
  cat >"$tree/DEBIAN/control" <<END
Package: gpugather
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-gpugather} <${DEBEMAIL:-gpugather@localhost}>
Installed-Size: $(du -sk "$tree" | cut -f1)
Recommends: ca-certificates
Built-Using: $(sed -E 's/=(.*)/ (= \1),/; $s/,$//' "$home/licenses/SOURCES" | paste -sd' ')
Section: admin
Priority: optional
Description: find the root cause of a broken Kubernetes GPU cluster
 Collects the state of a cluster that runs the NVIDIA GPU Operator or KubeVirt,
 and reports the root cause of its failure, with the evidence and the fix.
END
  made+=("gpugather_${version}_$architecture.deb")
  dpkg-deb --root-owner-group -Zgzip --build "$tree" "$dist/${made[-1]}" >/dev/null
}

make_tarball() {
  local tree=$work/tarball-$architecture/gpugather-$version tarball=gpugather-$version-linux-$architecture.tar.gz
  install_into "$tree"
  cp -r "$home/licenses" "$tree/share"
  rm "$tree/bin/kubectl-gpugather" # krew refuses links in an archive, and makes this one itself
  pack -C "$tree/.." "gpugather-$version" | gzip -n >"$dist/$tarball"
  made+=("$tarball")
  cat >>"$work/platforms" <<END
    - selector:
        matchLabels: {os: linux, arch: $architecture}
      uri: ${RELEASE_URL:-file://$dist}/$tarball
      sha256: "$(digest "$dist/$tarball")"
      files:
        - {from: gpugather-$version/*, to: .}
      bin: bin/gpugather
END
}

make_krew_manifest() {
  cat - "$work/platforms" >"$dist/gpugather.yaml" <<END
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: gpugather
spec:
  version: v$version
  shortDescription: Find the root cause of a broken GPU cluster
  description: |
    Collects the state of a cluster that runs the NVIDIA GPU Operator or KubeVirt,
    and reports the root cause of its failure, with the evidence and the fix.
  platforms:
END
}

mkdir -p "$dist"
select_build "${builds[0]}"
mapfile -t busybox_applets < <("$root/bin/busybox" --list)
for build in "${builds[@]}"; do
  select_build "$build"
  make_executable
  make_deb
  make_tarball
  made+=("gpugather-$version-image-$architecture.tar")
  make_image "$dist/${made[-1]}" "${busybox_applets[@]}"
done
make_krew_manifest
made+=("gpugather-$version-image.tar")
join_images "$dist/${made[-1]}"
cd "$dist"
sha256sum "${made[@]}" | tee SHA256SUMS
