package artifact

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

// tree makes a directory that holds "in", whose files strain a format: empty, incompressible,
// sparse, several blocks long, deep, long-named, linked, and named alike.
func tree(t testing.TB) string {
	directory, random := t.TempDir(), rand.NewChaCha8([32]byte{})
	noise := make([]byte, 150_001)
	_, _ = random.Read(noise)
	var prose strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&prose, "line %d of %x\n", i, i*i%977)
	}
	for name, data := range map[string][]byte{
		"empty": nil, "noise.bin": noise, "README": []byte(prose.String()), "bin/run": []byte("#!/bin/sh\n"),
		"zeros": append(make([]byte, 300_000), 1), "a/b/c/d/e/f/g/h/i/deep.txt": []byte("deep\n"),
		"a/" + strings.Repeat("long", 14) + ".txt": []byte("long\n"), "a/caf\u00e9 \u65e5.txt": []byte("accent\n"),
	} {
		path := filepath.Join(directory, "in", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	fixture.Shell(t, directory, "chmod +x in/bin/run; ln -s ../README in/a/link; ln in/README in/same")
	return directory
}

func scan(t testing.TB, path string) *Node {
	t.Helper()
	it, err := Resolve(path, container.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	root, err := Scan(t.Context(), it, ScanOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	it, err := Resolve(path, container.Limits{})
	if err != nil || it.Mismatch != nil {
		t.Fatal(err, it)
	}
	return it.Data
}

// agree checks that a container holds each file and link of a directory, and no other file.
func agree(t *testing.T, root *Node, directory string) {
	t.Helper()
	ours := map[string]Node{}
	for _, n := range root.Inside.Nodes {
		if n.Damage != nil || n.Mismatch != nil || root.Inside.Incomplete {
			t.Errorf("%s: %v %v %v", n.Path, n.Damage, n.Mismatch, root.Inside.Notes)
		}
		if n.Kind == container.File || n.Kind == container.Symlink {
			ours[n.Path] = n
		}
	}
	files := 0
	err := fs.WalkDir(os.DirFS(directory), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		n := ours[logicalPath(name)]
		if target, err := os.Readlink(filepath.Join(directory, name)); err == nil {
			if filepath.Join(filepath.Dir(name), n.Link) != filepath.Join(filepath.Dir(name), target) {
				t.Errorf("%s links to %q, not %q", name, n.Link, target)
			}
		} else if n.SHA256 != sha256.Sum256(fixture.Read(t, filepath.Join(directory, name))) {
			t.Errorf("%s differs: %d bytes", name, n.Length)
		}
		delete(ours, logicalPath(name))
		files++
		return nil
	})
	if err != nil || files == 0 || root.Mismatch != nil {
		t.Error(err, files, root.Mismatch)
	}
	for name := range ours {
		t.Errorf("%s is listed but should not be", name)
	}
}

// A recipe makes "x" from "in" with a real producer. It leaves what x should hold in "out", or else that is "in".
type recipe struct{ name, format, needs, script string }

const (
	control = `mkdir in/DEBIAN; printf 'Package: t\nVersion: 1\nArchitecture: all\nMaintainer: t\nDescription: t\n' >in/DEBIAN/control
		(cd in; md5sum README noise.bin >DEBIAN/md5sums); chmod -R go-w in; `
	rpmSpec = `printf 'Name: t\nVersion: 1\nRelease: 1\nSummary: t\nLicense: MIT\nBuildArch: noarch\nAutoReqProv: no\n%%description\nt\n%%install\ncp -a %s/in/. %%{buildroot}\n%%files\n/*\n' $PWD >t.spec
		rpmbuild --quiet -bb --define "_topdir $PWD/r" --define '__os_install_post %{nil}' `
	rpmOut  = ` t.spec; mv r/RPMS/*/*.rpm x; mkdir out; rpm2cpio x | (cd out; cpio -id --quiet)`
	program = `mkdir out; cp "$(command -v gzip)" out/x; `
	flash   = `mkdir out; cp in/noise.bin out/0x0800fff0.bin; `
)

var recipes = []recipe{
	{"zip", "zip", "zip unzip", "(cd in; zip -qry ../x.zip .); mv x.zip x; unzip -q x -d out"},
	{"zip64", "zip", "zip", "(cd in; zip -qry -fz ../x.zip .); mv x.zip x"},
	{"zip streamed", "zip", "zip", "rm in/a/link; (cd in; zip -qr - .) | cat >x"},
	{"zip prefixed", "zip", "zip", "(cd in; zip -qry ../x.zip .); head -c 99 /dev/zero | cat - x.zip >x"},
	{"zip bzip2", "zip", "zip", "(cd in; zip -qry -Z bzip2 ../x.zip .); mv x.zip x"},
	{"zip lzma", "zip", "7z", "rm in/a/link; (cd in; 7z a -bso0 -tzip -mm=lzma ../x.zip .); mv x.zip x"},
	{"zip xz", "zip", "7z", "rm in/a/link; (cd in; 7z a -bso0 -tzip -mm=xz ../x.zip .); mv x.zip x"},
	{"apk", "apk", "unzip /usr/share/android-framework-res/framework-res.apk", "cp /usr/share/android-framework-res/framework-res.apk x; unzip -q x -d out"},
	{"tar pax", "tar", "tar", "tar -C in --format=pax -cf x ."},
	{"tar sparse", "tar", "tar", "truncate -s 1M in/hole; echo end >>in/hole; tar -C in -Scf x ."},
	{"tar from git", "tar", "git", "mv in out; (cd out; git init -q; git add .; git -c user.name=t -c user.email=t@example.org commit -qm t; git archive HEAD >../x; rm -rf .git)"},
	{"tar from pzstd", "tar+zstd", "pzstd", "seq 900000 >in/large; tar -C in -c . | pzstd -q -1 >x"},
	{"tar gzip", "tar+gzip", "gzip", "tar -C in -czf x ."},
	{"tar xz", "tar+xz", "xz", "tar -C in -c . | xz -T2 --block-size=100k >x"},
	{"tar zstd", "tar+zstd", "zstd", "tar -C in -c . | zstd >x"},
	{"tar bzip2", "tar+bzip2", "bzip2", "tar -C in -cjf x ."},
	{"tar lz4", "tar+lz4", "lz4", "tar -C in -c . | lz4 >x"},
	{"tar legacy lz4", "tar+lz4", "lz4", "tar -C in -c . | lz4 -l >x"},
	{"tar lzma", "tar+lzma", "xz", "tar -C in -c . | xz -Flzma >x"},
	{"gzip members", "gzip", "gzip", "mkdir out; cat in/README in/bin/run >out/x; gzip -c in/README in/bin/run >x"},
	{"xz x86", "xz", "xz", program + "cat in/noise.bin >>out/x; xz --x86 --lzma2 <out/x >x"},
	{"xz other filters", "xz", "xz", flash + "mv out/*.bin out/x; xz --arm --armthumb --powerpc --lzma2 --check=sha256 <out/x >x"},
	{"xz more filters", "xz", "xz", flash + "mv out/*.bin out/x; xz --sparc --delta=dist=3 --arm64 --lzma2 --check=crc32 <out/x >x"},
	{"ar", "ar", "ar", "mkdir out; cp in/README in/noise.bin in/a/long* out; ar rc x out/*"},
	{"deb xz", "deb", "dpkg-deb", control + "dpkg-deb -b in x; dpkg-deb -R x out"},
	{"deb zstd", "deb", "dpkg-deb", control + "dpkg-deb -Zzstd -b in x; dpkg-deb -R x out"},
	{"rpm gzip", "rpm", "rpmbuild rpm2cpio cpio", rpmSpec + rpmOut},
	{"rpm zstd", "rpm", "rpmbuild rpm2cpio cpio", rpmSpec + "--define '_binary_payload w3.zstdio'" + rpmOut},
	{"cpio newc", "cpio", "cpio", "(cd in; find . | cpio -o --quiet -H newc) >x"},
	{"cpio odc", "cpio+gzip", "cpio", "(cd in; find . | cpio -o --quiet -H odc) | gzip >x"},
	{"cpio binary", "cpio", "cpio", "(cd in; find . | cpio -o --quiet -H bin) >x"},
	{"7z", "7z", "7z", "(cd in; 7z a -bso0 ../x.7z .); mv x.7z x"},
	{"xar", "xar", "bsdtar", "bsdtar -C in --format xar -cf x ."},
	{"pkg", "pkg", "bsdtar cpio", "mkdir out; echo '<pkg-info/>' >out/PackageInfo; (cd in; find . | cpio -o --quiet -H odc) | gzip >out/Payload; bsdtar -C out --format xar -cf x ."},
	{"iso rock ridge", "iso", "xorriso", "xorriso -as mkisofs -quiet -R -o x in"},
	{"iso relocated", "iso", "genisoimage", "genisoimage -quiet -R -o x in"},
	{"iso joliet", "iso", "xorriso", "rm in/a/link; xorriso -as mkisofs -quiet --norock -J -o x in"},
	{"squashfs gzip", "squashfs", "mksquashfs unsquashfs", "for i in $(seq 700); do echo $i >in/a/$i; done; mksquashfs in x -quiet -no-progress; unsquashfs -q -n -d out x"},
	{"squashfs xz", "squashfs", "mksquashfs", `cp "$(command -v gzip)" in; mksquashfs in x -quiet -no-progress -comp xz -Xbcj x86`},
	{"squashfs zstd", "squashfs", "mksquashfs", "mksquashfs in x -quiet -no-progress -comp zstd -b 4096"},
	{"squashfs lzo", "squashfs", "mksquashfs", `cp "$(command -v gzip)" in; mksquashfs in x -quiet -no-progress -comp lzo`},
	{"squashfs lz4", "squashfs", "mksquashfs", "mksquashfs in x -quiet -no-progress -comp lz4 -no-fragments"},
	{"squashfs lzma", "squashfs", "mksquashfs", "mksquashfs in x -quiet -no-progress -comp lzma"},
	{"asar", "asar", "node node_modules/.bin/asar", "$PACKAGES/node_modules/.bin/asar pack in x --unpack '*.bin'; $PACKAGES/node_modules/.bin/asar extract x out"},
	{"uimage", "uimage", "mkimage dumpimage", "mkimage -A mips -T kernel -C none -a 80000000 -n k -d in/noise.bin x; mkdir out; dumpimage -T kernel -o out/kernel x"},
	{"uimage multi", "uimage", "mkimage", "mkimage -A arm -T multi -C none -d in/noise.bin:in/README x; mkdir out; cp in/noise.bin out/image-0; cp in/README out/image-1"},
	{"fit", "fit", "mkimage dtc dumpimage", "mkimage -f auto -A arm -T kernel -C none -a 8000 -d in/noise.bin x; mkdir out; dumpimage -T flat_dt -p 0 -o out/kernel-1 x"},
	{"fit external", "fit", "mkimage dtc", "mkimage -E -f auto -A arm -T kernel -C none -d in/noise.bin x; mkdir out; cp in/noise.bin out/kernel-1"},
	{"intel hex", "intel-hex", "objcopy", flash + "objcopy -I binary -O ihex --change-addresses 0x0800fff0 in/noise.bin x"},
	{"s-record", "s-record", "objcopy", flash + "objcopy -I binary -O srec --change-addresses 0x0800fff0 in/noise.bin x"},
	{"uf2", "uf2", "node node_modules/uf2", flash + `NODE_PATH=$PACKAGES/node_modules node -e '
		const d = fs.readFileSync("in/noise.bin"), totalBlocks = Math.ceil(d.length / 256)
		for (let i = 0; i < totalBlocks; i++) fs.appendFileSync("x", require("uf2").encodeBlock({flags: 0x2000, boardFamily: 0xe48bff56,
			flashAddress: 0x0800fff0 + 256 * i, payload: d.subarray(256 * i, 256 * i + 256), blockNumber: i, totalBlocks}))'`},
	{"dfuse", "dfuse", "dfuse-pack python/bin/python", flash + `mkdir out/target-0; mv out/*.bin out/target-0
		$PACKAGES/python/bin/python "$(command -v dfuse-pack)" -b 0x0800fff0:in/noise.bin x`},
	{"godot", "godot-pck", "godot3-server", `mkdir out; cp in/README in/noise.bin out
		printf 'extends SceneTree\nfunc _init():\n\tvar p = PCKPacker.new()\n\tp.pck_start("x", 16)\n\tfor f in ["README", "noise.bin"]: p.add_file("res://" + f, "in/" + f)\n\tp.flush(false)\n\tquit()\n' >p.gd
		touch project.godot; HOME=$PWD godot3-server -s p.gd`},
	{"node sea", "node-sea", "node objcopy", `mkdir -p out/assets; echo 'console.log(1)' | tee main.js >out/main.js; cp in/noise.bin out/assets/n
		echo '{"main":"main.js","output":"blob","assets":{"n":"in/noise.bin"}}' >c.json; node --experimental-sea-config c.json
		objcopy --add-section .note.sea=blob "$(command -v gzip)" x`},
}

func (r recipe) make(t *testing.T) (directory string) {
	t.Helper()
	return r.makeIn(t, tree(t))
}

func (r recipe) makeIn(t testing.TB, directory string) string {
	t.Helper()
	var programs, files []string
	for need := range strings.FieldsSeq(r.needs) {
		if strings.Contains(need, "/") && !filepath.IsAbs(need) {
			files = append(files, need)
		} else {
			programs = append(programs, need)
		}
	}
	fixture.Shell(t, directory, fmt.Sprintf("export LC_ALL=C.UTF-8 PACKAGES=%q\n%s\n[ -d out ] || mv in out", fixture.Packages(t, files...), r.script), programs...)
	return directory
}

func TestFormatsMatchTheirProducersAndSurviveDamage(t *testing.T) {
	for _, r := range recipes {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			directory := r.make(t)
			root := scan(t, filepath.Join(directory, "x"))
			if root.Format != r.format {
				t.Fatalf("the format is %s", root.Format)
			}
			agree(t, root, filepath.Join(directory, "out"))
			if root.Length < 1<<20 {
				survive(t, fixture.Read(t, filepath.Join(directory, "x")))
				missesNothing(t, fixture.Read(t, filepath.Join(directory, "x")))
			}
		})
	}
}

// survive checks that no damaged copy of a container makes a reader panic.
func survive(t *testing.T, data []byte) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, uint64(len(t.Name()))))
	for i := range 6 {
		mutant := fixture.Mutate(random, data)
		if tail := max(len(mutant)-4096, 0); i%2 == 1 && len(mutant) > 0 {
			mutant = append(data[:tail:tail], fixture.Mutate(random, data[tail:])...)
		}
		scanDamaged(t, mutant, container.Limits{})
	}
}

func scanDamaged(t *testing.T, data []byte, limits container.Limits) {
	t.Helper()
	root, err := Scan(t.Context(), &Item{Path: "x", Data: data, Budget: container.NewBudget(limits)}, ScanOptions{})
	problems := fmt.Sprintln(err)
	if err == nil {
		for p := range root.All() {
			if p.Damage != nil {
				problems += fmt.Sprintln(p.Damage)
			}
			if p.Inside != nil {
				problems += fmt.Sprintln(p.Inside.Notes)
			}
		}
	}
	if strings.Contains(problems, "internal error") {
		t.Fatal(problems)
	}
}

func TestPyInstallerMatchesItsOwnReader(t *testing.T) {
	t.Parallel()
	directory := recipe{needs: "python/bin/pyinstaller", script: `echo 'import helper' >app.py; echo 'SECRET = "open sesame"' >helper.py
		$PACKAGES/python/bin/pyinstaller --log-level ERROR --onefile --add-data in/README:docs app.py; mv dist/app x
		$PACKAGES/python/bin/python -c '
from pathlib import Path
from PyInstaller.archive.readers import CArchiveReader
archive = CArchiveReader("x")
for name in archive.toc:
    Path("out", name).parent.mkdir(parents=True, exist_ok=True)
    Path("out", name).write_bytes(archive.extract(name))'`}.make(t)
	agree(t, scan(t, directory+"/x"), directory+"/out")
	module := fixture.Write(t, "helper.pyc", string(read(t, directory+"/x!/PYZ.pyz!/helper.pyc")))
	if out := fixture.Shell(t, filepath.Dir(module), fixture.Packages(t)+"/python/bin/python -c 'import helper; print(helper.SECRET)'"); out != "open sesame\n" {
		t.Errorf("the module holds %q", out)
	}
}

func TestDeviceTreeSourceCompilesToTheSameTree(t *testing.T) {
	directory := recipe{needs: "dtc", script: `dtc -q -O dtb -o x <<<'/dts-v1/; /memreserve/ 0x1000 0x20; / { model = "Board \"B\""; compatible = "a,b", "c";
		soc { ranges; mac = [01 02 03]; uart@100 { reg = <0x100 0x20>; odd = "", "x"; }; }; };'`}.make(t)
	again := fixture.Run(t, "dtc", "-q", "-O", "dtb", fixture.Write(t, "tree.dts", string(read(t, directory+"/x!/tree.dts"))))
	if again != string(fixture.Read(t, directory+"/x")) {
		t.Error("the trees differ")
	}
}

func TestESPImagesAndFlashDumps(t *testing.T) {
	t.Parallel()
	directory := recipe{needs: "python/bin/esptool i686-linux-gnu-ld", script: `head -c 4000 in/noise.bin >code
		i686-linux-gnu-ld -b binary code -e 0x40080400 -Tdata 0x40080400 -o app.elf
		printf '\x5e' | dd of=app.elf bs=1 seek=18 conv=notrunc status=none
		$PACKAGES/python/bin/esptool --chip esp32 elf2image -o x app.elf
		{ printf '\xaa\x50\x00\x00\x00\x00\x01\x00\x00\x20\x00\x00factory'; head -c 13 /dev/zero; } >table
		$PACKAGES/python/bin/esptool --chip esp32 merge-bin -o flash 0x1000 x 0x8000 table 0x10000 x
		i686-linux-gnu-ld -b binary code -e 0x40100000 -Tdata 0x40100000 -o old.elf
		printf '\x5e' | dd of=old.elf bs=1 seek=18 conv=notrunc status=none
		$PACKAGES/python/bin/esptool --chip esp8266 elf2image -o old old.elf`}.make(t)
	for _, path := range []string{"/x!/segment-0.bin", "/old0x00000.bin!/segment-0.bin", "/flash!/factory!/segment-0.bin", "/flash!/bootloader!/segment-0.bin"} {
		if !bytes.Equal(read(t, directory+path), fixture.Read(t, directory+"/code")) {
			t.Errorf("%s differs", path)
		}
	}
	if root := scan(t, directory+"/flash"); root.Format != "esp-flash-image" || root.Contradiction() != nil {
		t.Error(root.Format, root.Contradiction())
	}
	survive(t, fixture.Read(t, directory+"/flash"))
	// Before the loader, after the table's rows, and between the table and the partition.
	for _, at := range []int{0x100, 0x8c00, 0xa000} {
		dump := fixture.Read(t, directory+"/flash")
		copy(dump[at:], gzipped(stray))
		wantStray(t, fmt.Sprintf("a dump with data at %#x", at), dump)
	}
}

func TestRegionsOfARouterImage(t *testing.T) {
	directory := recipe{needs: "mkimage mksquashfs xz zstd bzip2 lz4 cpio dtc", script: `
		add() { echo "$(stat -c%s x) $(stat -c%s $2) $1" >>map; cat $2 >>x; }
		(cd in; find bin | cpio -o --quiet -H newc | gzip) | cat in/noise.bin - | xz -Flzma >kernel
		mkimage -A mips -T kernel -C lzma -d kernel u; mksquashfs in s -quiet -no-progress -nopad
		head -c 999 /dev/zero | tr '\0' '\377' >pad; dtc -q -O dtb -o d <<<'/dts-v1/; / { model = "m"; };'
		: >x; add unknown in/noise.bin; add uimage u; add padding pad; add squashfs s; add devicetree d
		for c in gzip xz zstd bzip2 lz4; do $c <in/README >c; add $c c; add padding pad; done
		xz -Flzma <in/README >c; add lzma c; add elf "$(command -v gzip)"; cat u s >boot`}.make(t)
	regions, err := Regions(fixture.Read(t, directory+"/x"), container.NewBudget(container.Limits{}))
	var found strings.Builder
	for _, r := range regions {
		fmt.Fprintln(&found, r.Offset, r.Size, r.Format)
	}
	if want := string(fixture.Read(t, directory+"/map")); err != nil || found.String() != want {
		t.Fatalf("%v; found\n%swant\n%s", err, &found, want)
	}
	for _, path := range []string{
		"/x!/" + regions[3].Name(), "/x!/" + regions[1].Name() + "!/kernel!/kernel!/0x000249f1.gzip", fmt.Sprintf("/boot!/0x%08x.squashfs", regions[1].Size),
	} {
		if got := read(t, directory+path+"!/bin/run"); string(got) != "#!/bin/sh\n" {
			t.Errorf("%s holds %q", path, got)
		}
	}
}
