#!/bin/sh
# Writes the IL in this directory anew. Run it only after a change to the C# sources.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
for name in Logic Shop; do
  mcs -optimize+ -warn:0 -target:library -out:"$scratch/$name.dll" "../$name.cs"
  monodis "$scratch/$name.dll" | sed -E 's|[[:space:]]*// .*||; s|[[:space:]]+$||; /^$/d' >"$name.il"
done
