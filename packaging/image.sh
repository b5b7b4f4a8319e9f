# shellcheck shell=bash disable=SC2154 # build.sh sets the variables
# The part of build.sh that writes OCI image layouts.

# Copies a program or library from Debian's root, with all that it loads.
add_to_image() { # TREE NAME FOLDER
  local file needed
  file=$(find "$root"{,/usr}/{bin,lib/*-linux-gnu} -maxdepth 1 -name "$2" -print -quit)
  install -D "$file" "$1/usr/$3/$2"
  keep_licence "$(package_of "${file#"$root"}")" "$1/usr/share/licenses"
  for needed in $(readelf --dynamic "$file" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
    [[ -e $1/usr/lib/$needed ]] || add_to_image "$1" "$needed" lib
  done
}

# `oc adm must-gather` starts /bin/bash, copies with tar, watches the disk with procps and runs the gather under
# `setsid -w`, which BusyBox's setsid lacks. BusyBox gives the rest.
fill_image() { # TREE BUSYBOX_APPLET...
  local tree=$1 name
  mkdir -p "$tree"/{usr/{bin,lib,share},etc}
  mkdir -m 1777 "$tree"/{tmp,must-gather}
  ln -s usr/bin usr/lib "$tree"
  ln -s usr/lib "$tree/lib64"
  install "$executable" "$tree/usr/bin/gpugather"
  cp -r "$home/licenses" "$tree/usr/share"
  ln -s gpugather "$tree/usr/bin/gather"
  for name in bash busybox tar ps pkill setsid; do add_to_image "$tree" "$name" bin; done
  for name in "${@:2}"; do [[ -e $tree/usr/bin/$name ]] || ln -s busybox "$tree/usr/bin/$name"; done
  printf 'root:x:0:0::/tmp:/bin/sh\nnobody:x:65534:65534::/tmp:/bin/sh\n' >"$tree/etc/passwd"
}

# Copies a file among a layout's blobs, and prints the fields of its descriptor.
add_blob() { # LAYOUT FILE MEDIA_TYPE
  install -D -m 644 "$2" "$1/blobs/sha256/$(digest "$2")"
  printf '"mediaType":"application/vnd.oci.image.%s","digest":"sha256:%s","size":%s' \
    "$3" "$(digest "$2")" "$(stat -c %s "$2")"
}

pack_layout() { # LAYOUT DESCRIPTOR_FIELDS ARCHIVE
  cat >"$1/index.json" <<END
{"schemaVersion":2,"manifests":[{$2,"annotations":
{"io.containerd.image.name":"localhost/gpugather:$version","org.opencontainers.image.ref.name":"$version"}}]}
END
  echo '{"imageLayoutVersion":"1.0.0"}' >"$1/oci-layout"
  (cd "$1" && pack --file "$3" -- *)
}

# The image of one architecture, with the manifest.json that `docker load` reads.
make_image() { # ARCHIVE BUSYBOX_APPLET...
  local layout=$work/image-$architecture platform="\"architecture\":\"$architecture\",\"os\":\"linux\"" manifest
  fill_image "$work/rootfs-$architecture" "${@:2}"
  pack -C "$work/rootfs-$architecture" --file "$work/layer.tar" .
  gzip -n <"$work/layer.tar" >"$work/layer"
  cat >"$work/config" <<END
{$platform,
"config":{"Entrypoint":["/usr/bin/gpugather"],"Env":["PATH=/usr/bin"],"WorkingDir":"/tmp"},
"rootfs":{"type":"layers","diff_ids":["sha256:$(digest "$work/layer.tar")"]}}
END
  cat >"$work/manifest" <<END
{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json",
"config":{$(add_blob "$layout" "$work/config" config.v1+json)},
"layers":[{$(add_blob "$layout" "$work/layer" layer.v1.tar+gzip)}]}
END
  manifest="$(add_blob "$layout" "$work/manifest" manifest.v1+json),\"platform\":{$platform}"
  echo "{$manifest}" >>"$work/manifests"
  printf '[{"Config":"blobs/sha256/%s","RepoTags":["%s"],"Layers":["blobs/sha256/%s"]}]\n' \
    "$(digest "$work/config")" "localhost/gpugather:$version" "$(digest "$work/layer")" >"$layout/manifest.json"
  pack_layout "$layout" "$manifest" "$1"
}

# One name for the images made so far, from which each node takes that of its architecture.
join_images() { # ARCHIVE
  local layout=$work/joined
  mkdir -p "$layout/blobs/sha256"
  ln "$work"/image-*/blobs/sha256/* "$layout/blobs/sha256"
  cat >"$work/index" <<END
{"schemaVersion":2,"mediaType":"application/vnd.oci.image.index.v1+json","manifests":[$(paste -sd, "$work/manifests")]}
END
  pack_layout "$layout" "$(add_blob "$layout" "$work/index" index.v1+json)" "$1"
}
