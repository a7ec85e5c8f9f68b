package binread

import "testing"

func TestReaderDecodesFields(t *testing.T) {
	r := At([]byte{9, 0x34, 0x12, 0xfe, 0xff, 0xe5, 0x8e, 0x26, 0xc0, 0xbb, 0x78, 'h', 'i', 0}, 1)
	if r.U16() != 0x1234 || r.Int(2) != -2 || r.ULEB() != 624485 || r.SLEB() != -123456 || r.CString() != "hi" {
		t.Error("wrong value before offset", r.Offset())
	}
	if r.Failed() || r.Len() != 0 {
		t.Error("the fields do not end with the data")
	}
}

func TestReadingPastTheEndFailsAndGivesZero(t *testing.T) {
	r := At([]byte{1, 2, 3}, 0)
	if r.U32() != 0 || !r.Failed() || r.U8() != 0 {
		t.Error("a short read succeeded")
	}
	if _, ok := Slice([]byte{1, 2}, 1, ^uint64(0)); ok {
		t.Error("an overflowing size was accepted")
	}
	if got := Clamp([]byte{1, 2}, 1, ^uint64(0)); len(got) != 1 {
		t.Errorf("Clamp gave %v", got)
	}
}
