#!/usr/bin/env bash
# Unpacks this runner's program from the release that the action's ref names, and prints whether there is one.
set -euo pipefail

none() {
  echo "$1, so Plumbline is built from source." >&2
  echo found=false
  exit
}
fetch() { curl --fail --silent --show-error --location --retry 3 --max-time 300 --output "$1" "$release/$1"; }

[[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]] || none "The action's ref is not the tag of a release"
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
platform=$(echo "$RUNNER_ARCH-$RUNNER_OS" | tr '[:upper:]' '[:lower:]' | sed 's/^x64/x86_64/; s/^arm64/aarch64/')
archive=plumbline-${ACTION_REF#v}-$platform.tar.gz

mkdir -p "$RUNNER_TEMP/plumbline"
cd "$RUNNER_TEMP/plumbline"
{ fetch "$archive" && fetch SHA256SUMS; } || none "There is no $archive to download"
hash=$(openssl dgst -sha256 -r "$archive")
if ! grep -qxF "${hash%% *}  $archive" SHA256SUMS; then
  echo "error: $archive does not have the hash that its release lists" >&2
  exit 2
fi
mkdir -p bin
tar -xzf "$archive" -C bin --strip-components 1
bin/plumbline --version >&2 || none "The released program does not run here"
echo found=true
