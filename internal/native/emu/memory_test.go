package emu_test

import (
	"testing"

	"rea/internal/base/binread"
	"rea/internal/native/emu"
)

func TestMemoryFollowsItsByteOrder(t *testing.T) {
	for order, want := range map[binread.Order][4]byte{
		binread.LittleEndian: {4, 3, 2, 1},
		binread.BigEndian:    {1, 2, 3, 4},
	} {
		for _, address := range []uint64{0, emu.PageSize - 2} { // the second lies across two pages
			m := emu.Memory{Order: order}
			m.Map(0, 2*emu.PageSize)
			m.Store(address, 4, 0x01020304)
			var got [4]byte
			m.Read(address, got[:])
			if back := m.Load(address, 4); got != want || back != 0x01020304 {
				t.Errorf("at %d, stored %v and loaded %#x; want %v", address, got, back, want)
			}
		}
	}
}
