package dwarf

import (
	"fmt"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/types/ctype"
)

const classes = `
struct Flags { char tag; unsigned low : 3, high : 9; } flags;
struct Empty {};
struct Named { const char *name; };
struct Shape : Empty, Named { virtual int sides(); virtual double area(double scale); int id; } shape;
int Shape::sides() { return 0; }
double Shape::area(double scale) { return scale; }
struct Point : Empty { int x, y; Point() : x(1), y(2) {} Point(const Point &) = default; } point;
struct Owner { int *p; ~Owner(); } owner;
Owner::~Owner() {}
struct Holder { Owner inner; } holder;
struct Lanes { float __attribute__((vector_size(16))) v; } lanes;
struct alignas(32) Aligned { int n; } aligned;
int main() { return 0; }`

func TestRecordsHaveBasesBitFieldsAndVirtualSlots(t *testing.T) {
	for _, c := range []struct {
		tools fixture.Toolchain
		flag  string
	}{{fixture.GCC, "-gdwarf-5"}, {fixture.GCC, "-gdwarf-3"}, {fixture.Clang, "-gdwarf-5"}} {
		t.Run(c.tools.Name+c.flag, func(t *testing.T) {
			path := c.tools.CompileFile(t, fixture.Write(t, "classes.cc", classes), c.flag, "-lstdc++")
			in, symbols := open(t, path), c.tools.Symbols(t, path)
			typeOf := func(name string) *ctype.Type { return in.Global(symbols[name]).Type }

			var members []string
			for _, f := range typeOf("flags").BitFields() {
				members = append(members, fmt.Sprintf("%s@%d:%d", f.Name, f.Bit, f.Width))
			}
			shape := typeOf("shape").Record
			for _, b := range shape.Bases {
				members = append(members, fmt.Sprintf("%s@%d", b.Type.Name, b.Offset))
			}
			for _, v := range shape.Virtuals {
				members = append(members, fmt.Sprintf("%d:%s", v.Slot, v.Type.Declare(v.Name)))
			}
			const want = "[low@8:3 high@11:9 Empty@0 Named@8 0:int sides(struct Shape *) 1:double area(struct Shape *, double)]"
			if fmt.Sprint(members) != want {
				t.Errorf("got %v", members)
			}

			// Only these are passed as C would pass their bytes.
			for name, plain := range map[string]bool{
				"flags": true, "point": true, "shape": false, "owner": false, "holder": false, "lanes": false, "aligned": false,
			} {
				if typeOf(name).IsPlainRecord() != plain {
					t.Errorf("%s: %+v", name, typeOf(name).Record)
				}
			}
		})
	}
}
