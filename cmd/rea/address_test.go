package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
)

func TestAnAddressMayBeWrittenInManyWays(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop+"KEEP int face(void) { return sink; }")
	c := open(t, b.full)
	want := b.address("checkout")
	digits := want[2:]
	for _, spelling := range []string{want, digits, strings.ToUpper(want), "0x0000" + digits, "sub_" + digits, "mem:" + digits, "checkout", "checkout+0x4"} {
		if got := result[string](c, "procedure_address", `{"procedure":%q}`, spelling); got != want {
			t.Errorf("%s is %s, want %s", spelling, got, want)
		}
	}
	if got := result[string](c, "procedure_address", `{"procedure":"face"}`); got != b.address("face") {
		t.Errorf("a name spelled in hex digits gave %s", got)
	}
}

func TestEveryPrintedAddressAndGeneratedNameIsValidInput(t *testing.T) {
	parallel(t)
	c := open(t, compile(t, fixture.GCC, shop).stripped)
	var printed []string
	for _, function := range result[[]row](c, "list_procedures", `{}`) {
		code := result[string](c, "procedure_pseudo_code", `{"procedure":%q}`, function.Value)
		printed = append(printed, function.Address)
		printed = append(printed, regexp.MustCompile(`\b[a-z]+_[0-9a-f]{4,}\b`).FindAllString(code, -1)...)
	}
	for _, text := range result[[]row](c, "list_strings", `{}`) {
		printed = append(printed, text.Address)
	}
	slices.Sort(printed)
	for _, address := range slices.Compact(printed) {
		wantIn(t, string(c.reply("read_bytes", `{"address":%q,"length":1}`, address)), address[len(address)-3:])
	}
}

func TestAddressesAboveFiftyThreeBitsStayExact(t *testing.T) {
	parallel(t)
	const base = "0xffffffff81000001"
	c := connect(t, nil)
	c.reply("open_binary", `{"path":%q,"format":"raw-binary","architecture":"x86_64","entry_point":%q,"load_address":%q}`,
		fixture.Write(t, "kernel", "\x31\xc0\xc3"), base, base)
	if rows := result[[]row](c, "list_procedures", `{}`); len(rows) != 1 || rows[0].Address != base {
		t.Errorf("got %v", rows)
	}
	wantIn(t, string(c.reply("search_bytes", `{"pattern":"c3"}`)), `"address":"0xffffffff81000003"`)
}

func TestByteSearchResumesAfterALimitOrADeadline(t *testing.T) {
	parallel(t)
	type page struct {
		Matches  []row  `json:"matches"`
		Complete bool   `json:"complete"`
		Cursor   string `json:"next_cursor"`
	}
	// The second mark straddles the place where the search looks at the clock.
	image := []byte(strings.Repeat("\xcc", 24<<20))
	for _, at := range []int{16, 256<<10 - 1, len(image) - 3} {
		copy(image[at:], "\x11\x22\x33")
	}
	c := connect(t, nil)
	c.reply("open_binary", `{"path":%q,"format":"raw-binary","architecture":"x86_64","entry_point":"0"}`, fixture.Write(t, "blob", string(image)))
	for _, bound := range []string{`"limit":1`, `"timeout_ms":1`} {
		var got []string
		var p page
		pages := 0
		for ; !p.Complete; pages++ {
			p = result[page](c, "search_bytes", `{"pattern":"10 20 30","mask":"f0f0f0","cursor":%q,%s}`, p.Cursor, bound)
			for _, match := range p.Matches {
				got = append(got, match.Address)
			}
		}
		if pages < 2 || !slices.Equal(got, []string{"0x10", "0x3ffff", "0x17ffffd"}) {
			t.Errorf("%s: %v in %d pages", bound, got, pages)
		}
	}
}
