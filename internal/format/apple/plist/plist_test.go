package plist

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestValuesThatJSONLacksKeepTheirType(t *testing.T) {
	value, form, err := Parse([]byte(`<plist><array><data>AQI=</data><date>2020-01-02T03:04:05Z</date>
		<integer>9007199254740993</integer><real>nan</real><integer>-4</integer></array></plist>`))
	const want = "[map[$data:AQI=] map[$date:2020-01-02T03:04:05Z] map[$integer:9007199254740993] map[$real:NaN] -4]"
	if got := fmt.Sprint(ForJSON(value)); err != nil || form != "xml" || got != want {
		t.Error(got, form, err)
	}
}

func TestListsThatWouldExhaustMemoryAreRefused(t *testing.T) {
	// Each array holds the next one twice.
	const levels = 60
	doubling, offsets := []byte("bplist00"), []byte(nil)
	for i := range byte(levels) {
		offsets, doubling = append(offsets, byte(len(doubling))), append(doubling, 0xa2, i+1, i+1)
	}
	offsets, doubling = append(offsets, byte(len(doubling))), append(doubling, 0x09)
	table := len(doubling)
	doubling = append(append(doubling, offsets...), 0, 0, 0, 0, 0, 0, 1, 1)
	for _, n := range []int{levels + 1, 0, table} {
		doubling = binary.BigEndian.AppendUint64(doubling, uint64(n))
	}
	for _, data := range [][]byte{doubling, []byte(strings.Repeat("(", 5<<20))} {
		if _, _, err := Parse(data); !errors.Is(err, errTooLarge) {
			t.Errorf("%.12q gave %v", data, err)
		}
	}
}
