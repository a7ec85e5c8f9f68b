#!/bin/sh
# Writes the smali in this directory anew. Run it only after a change to Logic.java. Its argument is dx's jar.
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
javac --release 8 -d "$scratch" "$here/../src/Logic.java"
java -cp "$1" com.android.dx.command.Main --dex --output="$scratch/classes.dex" "$scratch"
baksmali disassemble --debug-info false --sequential-labels --output "$scratch" "$scratch/classes.dex"
for name in Logic Note; do
  sed '/^$/d' "$scratch/shop/$name.smali" >"$here/$name.smali"
done
