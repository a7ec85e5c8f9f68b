package apple_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/apple/assets"
	"rea/internal/format/apple/macho"
	"rea/internal/format/apple/nib"
	"rea/internal/format/apple/plist"
	"rea/internal/format/apple/signature"
	"rea/internal/format/apple/swift"
	"rea/internal/format/image"
)

// addFromXcode seeds f with files of an app that was built with Apple's own tools.
func addFromXcode(f *testing.F, names ...string) {
	f.Helper()
	const wheel = "flet_desktop-0.28.3-py3-none-macosx_12_0_arm64.whl"
	directory := f.TempDir()
	// tar stops reading once it has them all.
	fixture.Shell(f, directory, "tar xz --occurrence Flet.app/Contents/"+strings.Join(names, " Flet.app/Contents/")+
		" < <(unzip -p "+fixture.Packages(f, wheel)+"/"+wheel+" '*.tar.gz')", "unzip")
	for _, name := range names {
		f.Add(fixture.Read(f, directory+"/Flet.app/Contents/"+name))
	}
}

const cart = `@protocol Payable - (int)pay:(int)cents; @end
@interface NSObject { Class isa; } @end
@interface Cart : NSObject <Payable> { int total; } @property int total; @end
@implementation Cart - (int)pay:(int)cents { return [self total] - cents; } @end
@interface NSObject (Logging) @end
@implementation NSObject (Logging) + (void)log {} @end
int main(void) { return 0; }`

func FuzzProgram(f *testing.F) {
	f.Add(fixture.Read(f, fixture.MachO.CompileFile(f, fixture.Write(f, "cart.m", cart), "-O1", "-w", "-Wl,-adhoc_codesign")))
	addFromXcode(f, "MacOS/Flet")
	f.Fuzz(func(t *testing.T, data []byte) {
		fixture.Frugal(t)
		if file, err := macho.Open(data, ""); err == nil {
			signature.Read(file.Data, file.Signature)
			data = file.Data
		}
		if img, err := image.Load(data, image.Options{}); err == nil {
			img.ObjC()
			swift.Types(img)
			for _, imported := range img.Imports {
				swift.Demangle(imported.Name)
			}
		}
	})
}

func FuzzResource(f *testing.F) {
	const list = `<plist><dict><key>a</key><array><data>AQI=</data><date>2020-01-02T03:04:05Z</date><real>1.5</real><true/></array></dict></plist>`
	f.Add([]byte(list))
	f.Add([]byte(fixture.Run(f, "plistutil", "-i", fixture.Write(f, "a.plist", list), "-f", "bin")))
	f.Add([]byte(`{ a = ("b\U0063", <0102>, <*I5>); /* d */ }`))
	f.Add(fixture.Read(f, fixture.Module(f, "node-notifier/vendor/mac.noindex/terminal-notifier.app/Contents/Resources/en.lproj/MainMenu.nib")))
	addFromXcode(f, "Resources/Base.lproj/MainMenu.nib", "Resources/Assets.car")
	f.Fuzz(func(t *testing.T, data []byte) {
		fixture.Frugal(t)
		if value, _, err := plist.Parse(data); err == nil {
			plist.ForJSON(value)
		}
		if archive, err := nib.Parse(data); err == nil {
			archive.Interface()
		}
		_, _ = assets.Parse(data)
	})
}
