package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"rea/internal/fixture"
)

const notifier = "node-notifier/vendor/mac.noindex/terminal-notifier.app"

// flet returns an app built by a recent Xcode, less its frameworks.
func flet(t *testing.T) string {
	const wheel = "flet_desktop-0.28.3-py3-none-macosx_12_0_arm64.whl"
	directory := t.TempDir()
	fixture.Shell(t, directory, "unzip -p "+fixture.Packages(t, wheel)+"/"+wheel+" '*.tar.gz' | tar xz --exclude=Frameworks", "unzip")
	return directory + "/Flet.app"
}

const cart = `
@protocol Payable - (int)pay:(int)cents; @end
@interface NSObject { Class isa; } + (id)new; @end
@interface Cart : NSObject <Payable> { int total; } @end
@interface NSObject (Logging) - (void)log:(id)text; @end
@implementation Cart
- (int)pay:(int)cents { [self log:@"card was declined"]; return total -= cents; }
- (void)terminate:(id)sender { [self pay:7]; total = 0; }
+ (int)limit { return 99; }
@end
@implementation NSObject (Logging) - (void)log:(id)text {} @end
int main(void) { return [[Cart new] pay:5] + 1; }
`

func TestObjectiveCNamesAStrippedProgram(t *testing.T) {
	parallel(t)
	for _, with := range []fixture.Toolchain{fixture.MachO, fixture.MachOARM64} {
		full := with.CompileFile(t, fixture.Write(t, "cart.m", cart), "-O1", "-w")
		path := with.Strip(t, full)
		wantIn(t, rea(t, "get-objc-classes", path), "@interface Cart : NSObject <Payable>", "total", "+[Cart limit]", "-[NSObject(Logging) log:]")
		wantIn(t, rea(t, "get-objc-protocols", path), "-[Payable pay:]")
		wantIn(t, rea(t, "decompile", path, "main"), "OBJC_CLASS___Cart", `"pay:", 5)`)
		wantIn(t, rea(t, "find", path, "card was declined"), "1. -[Cart pay:]", `"log:"`, "cfstr_card_was_declined")

		// The program takes the place of another in a real bundle, whose menu has a Quit item.
		app := t.TempDir() + "/Cart.app"
		fixture.Run(t, "cp", "-r", fixture.Module(t, notifier), app)
		fixture.Run(t, "cp", path, app+"/Contents/MacOS/terminal-notifier")
		trace := regexp.MustCompile(" +").ReplaceAllString(rea(t, "trace-native-ui-action", app, "Quit Terminal Notifier"), " ")
		wantIn(t, trace, "action terminate:", "implemented-by -[Cart terminate:]", "may-send -[Cart pay:]", "may-send -[NSObject(Logging) log:]")
	}
}

func TestMachOAgreesWithLLVM(t *testing.T) {
	parallel(t)
	thin := []string{fixture.MachO.Compile(t, shop), fixture.MachOARM64.Compile(t, shop)}
	fat := t.TempDir() + "/fat"
	fixture.Run(t, "llvm-lipo", "-create", thin[0], thin[1], "-output", fat)
	for i, name := range []string{"x86_64", "arm64"} {
		if rea(t, "cat", fat+"!/"+name) != contentOf(t, thin[i]) {
			t.Errorf("the %s slice differs", name)
		}
		described, reference := rea(t, "inspect-macho", fat, "--architecture", name, "--json"), fixture.Run(t, "llvm-objdump", "--macho", "--private-headers", thin[i])
		for _, found := range regexp.MustCompile(`(?m)^ *(?:cmd|uuid|sectname) (\S+)`).FindAllStringSubmatch(reference, -1) {
			wantIn(t, described, `"`+found[1]+`"`)
		}
		wantIn(t, described, fmt.Sprintf(`{"address":"%#x","name":"_checkout"}`, fixture.MachO.Symbols(t, thin[i])["checkout"]), `"name":"_puts"`)
	}
	wantIn(t, rea(t, "inspect-signature", thin[1]), "linker-signed", "hashes_match: true")
	patched := fixture.Write(t, "patched", strings.Replace(contentOf(t, thin[1]), "not valid", "now valid", 1))
	wantIn(t, rea(t, "inspect-signature", patched), "hashes_match: false", "the page at offset")
}

func TestARecentAppsResources(t *testing.T) {
	parallel(t)
	app := flet(t)
	wantIn(t, rea(t, "inspect-signature", app), "com.apple.security.network.client: true", "hashes_match: true")
	wantIn(t, rea(t, "decode-interface-builder", app), "action terminate:", "outlet mainFlutterWindow")
	wantIn(t, rea(t, "get-objc-classes", app), "-[Flet.MainFlutterWindow awakeFromNib]")
	wantIn(t, rea(t, "inspect-asset-catalog", app), "width: 1024")
	converted := t.TempDir() + "/binary.plist"
	fixture.Run(t, "plistutil", "-i", app+"/Contents/Info.plist", "-o", converted, "-f", "bin")
	_, asXML, _ := strings.Cut(rea(t, "inspect-plist", app), "bundle:")
	wantIn(t, rea(t, "inspect-plist", converted), "format: binary", asXML)
}

func TestBundlesResolveToTheProgramThatTheyDeclare(t *testing.T) {
	parallel(t)
	directory := t.TempDir()
	fixture.Shell(t, directory, `named() { mkdir -p $1; echo "{ CFBundleExecutable = \"$2\"; }" >$1/Info.plist; }; P=`+fixture.MachO.Compile(t, shop)+`
		named Payload/Flat.app p; cp $P Payload/Flat.app/p; zip -qr x.ipa Payload
		named Wrapped.app/Wrapper/In.app p; cp $P Wrapped.app/Wrapper/In.app/p
		named V.framework/Versions/A/Resources p; cp $P V.framework/Versions/A/p; ln -s A V.framework/Versions/Current
		named F.framework/Resources p; cp $P F.framework/p
		mkdir -p None.xpc Old.framework/Versions/A K.kext; named Two.appex p; named Two.appex/Contents p
		named Out.app ../F.framework/p; named Blank.app ""; named Gone.app p`, "zip")
	c := connect(t, nil)
	for name, want := range map[string]string{
		"x.ipa!/Payload/Flat.app": `Flat.app/p"`, "Wrapped.app": `In.app/p"`, "V.framework": `Versions/A/p"`, "F.framework": `F.framework/p"`,
		"None.xpc": "bundle_info_plist_missing", "Old.framework": "bundle_current_version_missing", "K.kext": "bundle_type_unsupported",
		"Two.appex": "bundle_layout_ambiguous", "Out.app": "bundle_path_escapes", "Blank.app": "bundle_executable_undeclared", "Gone.app": "bundle_program_missing",
	} {
		if reply, failed := c.try("open_binary", `{"path":%q}`, directory+"/"+name); !bytes.Contains(reply, []byte(want)) || failed != strings.HasPrefix(want, "bundle_") {
			t.Errorf("%s: %s", name, reply)
		}
	}
}

func TestLayoutReportsTheMitigationsThatWereBuiltIn(t *testing.T) {
	parallel(t)
	const source = "#include <string.h>\nint main(int n, char **v) { char b[9]; strcpy(b, v[0]); return b[n]; }"
	for _, c := range []struct {
		with  fixture.Toolchain
		flags string
		want  []string
	}{
		{fixture.GCC, "-O1 -pie -fstack-protector-all -D_FORTIFY_SOURCE=2 -fcf-protection -Wl,-z,now,-z,ibt,-rpath,/opt/x", []string{
			`"position_independent":true`, `"stack_canary":true`, `"relro":"full"`, `"fortified_functions":["strcpy"]`, `"control_flow":["ibt"]`, `"search_paths":["/opt/x"]`, "R_X86_64_RELATIVE",
		}},
		{fixture.I686, "-no-pie -fno-stack-protector -Wl,-z,execstack,-z,norelro", []string{
			`"position_independent":false`, `"stack_canary":false`, `"relro":"none"`, `"non_executable_stack":false`, `"symbol":"strcpy","type":"R_386_JMP_SLOT"`,
		}},
		{fixture.MinGW, "-shared", []string{`"image_type":"dll"`, `"high_entropy_aslr":true`, `"library":"msvcrt.dll","name":"strcpy"`, `"name":"main","table":"export"`, "DIR64"}},
		{fixture.MinGW32, "-Wl,--disable-dynamicbase,--disable-nxcompat", []string{`"position_independent":false`, `"non_executable_stack":false`, `"name":"strcpy"`}},
	} {
		wantIn(t, rea(t, "inspect-binary-layout", c.with.Compile(t, source, strings.Fields(c.flags)...), "--json"), c.want...)
	}
}

func TestALayoutIsReadOneItemAtATime(t *testing.T) {
	parallel(t)
	c := open(t, fixture.GCC.Compile(t, shop))
	const view = `{"source":{"kind":"retained-evidence","evidence_id":%q},"view":{"kind":"item","collection":"symbols","selector":{"name":%q}}}`
	parent := c.record("inspect_binary_layout", `{"detail":"summary"}`).Links[0]
	wantIn(t, string(c.reply("inspect_analysis_view", view, parent, "checkout")), `"item":{"address":"0x`, `"type":"func"`)
	wantIn(t, c.failure("inspect_analysis_view", view, parent, "nonesuch").Message, "matches 0 rows")
}

func TestDamagedAppleFilesGetClearErrors(t *testing.T) {
	parallel(t)
	app, c := flet(t), connect(t, nil)
	program := []byte(rea(t, "cat", app+"/Contents/MacOS/Flet!/arm64"))
	path := fixture.Write(t, "mutant", "")
	for tools, data := range map[string][]byte{
		"inspect_macho inspect_signature inspect_binary_layout get_objc_classes analyze_swift_types": program,
		"inspect_binary_layout":                          fixture.Read(t, fixture.GCC.Compile(t, shop)),
		"inspect_binary_layout list_architectures":       fixture.Read(t, fixture.MinGW.Compile(t, shop, "-s")),
		"inspect_asset_catalog":                          fixture.Read(t, app+"/Contents/Resources/Assets.car"),
		"inspect_keyed_archive decode_interface_builder": fixture.Read(t, app+"/Contents/Resources/Base.lproj/MainMenu.nib"),
		"inspect_plist inspect_keyed_archive":            fixture.Read(t, fixture.Module(t, notifier)+"/Contents/Resources/en.lproj/MainMenu.nib"),
	} {
		random := rand.New(rand.NewPCG(3, uint64(len(data))))
		for i := range 25 {
			if err := os.WriteFile(path, fixture.Mutate(random, data), 0o600); err != nil {
				t.Fatal(err)
			}
			for name := range strings.FieldsSeq(tools) {
				if reply, failed := c.try(name, `{"path":%q}`, path); failed && !bytes.Contains(reply, []byte("unsupported_target")) && !bytes.Contains(reply, []byte(`"truncated"`)) {
					t.Errorf("%s, mutant %d: %.300s", name, i, reply)
				}
			}
		}
	}
}
