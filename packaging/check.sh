#!/usr/bin/env bash
# check.sh [DIST_FOLDER]: in a minimal Debian root, analyzes the demo with the tarball and then with the .deb.
# Needs root, debootstrap, and the Debian mirror that apt uses here (or DEBIAN_MIRROR).
set -euo pipefail
source_root=$(realpath "$(dirname "$0")/..")
dist=$(realpath "${1:-$source_root/dist}")
architecture=$(dpkg --print-architecture)
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016 # apt expands it
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" 'Origin: Debian' | sed -n 1p)}
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

(cd "$dist" && sha256sum --check --quiet SHA256SUMS)
debootstrap --variant=minbase "$suite" "$root" "$mirror" >/dev/null
cp -r "$source_root/tests/fixtures/demo" "$dist"/*_"$architecture".deb "$dist"/*-"$architecture".tar.gz "$root/srv"

chroot "$root" bash -euo pipefail <<'END'
diagnose() { "$1" analyze /srv/demo | grep driver.kernel-headers-unavailable >/dev/null; }
mkdir '/opt/any where'
tar -xzf /srv/*.tar.gz -C '/opt/any where'
diagnose '/opt/any where'/*/bin/gpugather
echo "ok: the tarball, with no package installed"

DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /srv/*.deb </dev/null >/dev/null
diagnose gpugather
ls /usr/share/{man/man1/gpugather.1.gz,bash-completion/completions/gpugather,zsh/vendor-completions/_gpugather} >/dev/null
echo "ok: the .deb, which depends on no other"
END
