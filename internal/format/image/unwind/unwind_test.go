package unwind_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/format/image/unwind"
)

// frames is the table of one x86-64 function of 0x20 bytes at 0x1000, which saves rbp and has an early return.
func frames(order binary.AppendByteOrder) []byte {
	record := func(table []byte, back uint32, body []byte) []byte {
		return append(order.AppendUint32(order.AppendUint32(table, uint32(4+len(body))), back), body...)
	}
	table := record(nil, 0, []byte{
		1, 'z', 'R', 0, 1, 0x78, 16, // code in units of 1, data of -8, and the return address in column 16
		1, 0x03, // addresses are 4 bytes
		0x0c, 7, 8, 0x90, 1, // the frame is at rsp+8, above the return address
	})
	return record(table, uint32(len(table)+4), append(order.AppendUint32(order.AppendUint32(nil, 0x1000), 0x20),
		0,
		0x41, 0x0e, 16, 0x86, 2, // push rbp
		0x44, 0x0a, 0x0e, 8, 0xc6, // pop rbp
		0x41, 0x0b, // after the ret
	))
}

func TestRowsFollowTheCodeInEitherByteOrder(t *testing.T) {
	const onEntry, inFrame = "r7+8 [-8 0]", "r7+16 [-8 -16]"
	for _, table := range []unwind.Table{
		{Data: frames(binary.LittleEndian), Word: 8},
		{Data: frames(binary.BigEndian), Word: 8, Order: binread.BigEndian},
	} {
		for pc, want := range map[uint64]string{0xfff: "", 0x1000: onEntry, 0x1001: inFrame, 0x1005: onEntry, 0x101f: inFrame, 0x1020: ""} {
			got := ""
			if row, found := table.RowAt(pc); found {
				saved := []int64{int64(row.Rules[row.Returns].Operand), int64(row.Rules[6].Operand)}
				got = fmt.Sprintf("r%d+%d %v", row.Base, row.Offset, saved)
			}
			if got != want {
				t.Errorf("at %#x: %q, want %q", pc, got, want)
			}
		}
	}
}

func TestAPartMayHaveItsFrameInTheCommonEntry(t *testing.T) {
	for depth, want := range map[byte]bool{8: false, 64: true} {
		data := bytes.Replace(frames(binary.LittleEndian), []byte{0x0c, 7, 8}, []byte{0x0c, 7, depth}, 1)
		got := !want
		err := unwind.Table{Data: data, Word: 8}.Entries(func(e unwind.Entry) bool {
			got = e.StartsInFrame()
			return true
		})
		if err != nil || got != want {
			t.Errorf("%d bytes deep: %t, %v", depth, got, err)
		}
	}
}

func TestATableThatIsCutShortSaysSo(t *testing.T) {
	data := frames(binary.LittleEndian)
	table := unwind.Table{Data: data[:len(data)-1], Address: 0x2000, Word: 8}
	if err := table.Entries(func(unwind.Entry) bool { return true }); err == nil {
		t.Error("no error")
	}
}

func FuzzTable(f *testing.F) {
	f.Add(frames(binary.LittleEndian))
	f.Fuzz(func(t *testing.T, data []byte) {
		table := unwind.Table{Data: data, Word: 8}
		table.FramesAddress()
		_ = table.Entries(func(e unwind.Entry) bool {
			e.StartsInFrame()
			if _, found := table.RowAt(e.End - 1); !found && e.End > e.Start {
				t.Errorf("no row for the entry at %#x", e.Start)
			}
			return false
		})
	})
}
