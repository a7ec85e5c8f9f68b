#!/bin/sh
# Builds one app in the current directory as app.apk, app.aab and splits/. Its argument is dx's jar.
set -eu
from=$(dirname "$0")
quick="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
link() { aapt2 link -I /usr/share/android-framework-res/framework-res.apk --manifest "$from/AndroidManifest.xml" compiled.zip "$@"; }

mkdir -p classes lib/arm64-v8a lib/x86_64 splits bundle/base/manifest bundle/base/dex
aapt2 compile --dir "$from/res" -o compiled.zip
link -o app.apk --java . --custom-package shop
link -o splits/base.apk --split splits/config.fr.apk:fr
link -o proto.zip --proto-format

javac -J-XX:TieredStopAtLevel=1 --release 8 -d classes shop/R.java "$from"/src/*.java
echo shop/Main.class >main.txt
java $quick -cp "$1" com.android.dx.command.Main --dex --multi-dex --minimal-main-dex --main-dex-list=main.txt --output=. classes
gcc -O1 -shared -fPIC -nostdlib -s -o lib/x86_64/libtill.so "$from/till.c"
aarch64-linux-gnu-gcc -O1 -shared -fPIC -nostdlib -s -o lib/arm64-v8a/libtill.so "$from/till.c"

zip -qr app.apk classes.dex classes2.dex lib
zip -q splits/base.apk classes.dex classes2.dex
echo '<manifest package="shop.till" split="config.arm64_v8a" />' >split.xml
aapt2 link --manifest split.xml -o splits/config.arm64.apk
zip -qr splits/config.arm64.apk lib/arm64-v8a

unzip -q proto.zip -d bundle/base
mv bundle/base/AndroidManifest.xml bundle/base/manifest
cp classes.dex classes2.dex bundle/base/dex
cp -r lib bundle/base
touch bundle/BundleConfig.pb
cd bundle && zip -qr ../app.aab .
