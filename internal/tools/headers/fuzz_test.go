package headers

import (
	"testing"

	"rea/internal/fixture"
)

func FuzzLayout(f *testing.F) {
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.I686, fixture.MinGW, fixture.MachO} {
		f.Add(fixture.Read(f, with.Strip(f, with.Compile(f, `int puts(const char *); int main(void) { return puts("a"); }`))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fixture.Frugal(t)
		if l, err := layoutOf(data, ""); err == nil && l.Bytes != len(data) {
			t.Errorf("%d bytes are reported as %d", len(data), l.Bytes)
		}
	})
}
