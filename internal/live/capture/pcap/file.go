package pcap

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"rea/internal/base/binread"
)

// A frame is a captured packet. Its data is a part of the file, so no stated length is ever allocated.
type frame struct {
	link    int
	time    time.Time
	data    binread.View
	clipped bool
}

var errFormat = errors.New("it has the signature of neither pcap nor pcapng")

func cutShort(at int) error { return fmt.Errorf("the record at byte %d is damaged or cut short", at) }

// frames visits each packet until visit fails, and names the file's format.
func frames(data binread.View, visit func(frame) error) (format string, err error) {
	if data.Is(0, "\x0a\x0d\x0d\x0a") {
		return "pcapng", blocks(data, visit)
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		switch uint32(data.Uint(order, 0, 4)) {
		case 0xa1b2c3d4:
			return "pcap", records(data, order, time.Microsecond, visit)
		case 0xa1b23c4d:
			return "pcap", records(data, order, time.Nanosecond, visit)
		}
	}
	return "", errFormat
}

func records(data binread.View, order binary.ByteOrder, unit time.Duration, visit func(frame) error) error {
	const fileHeader, recordHeader = 24, 16
	word := func(at int) int { return data.Uint(order, at, 4) }
	if len(data) < fileHeader {
		return cutShort(0)
	}
	for at := fileHeader; at < len(data); {
		size := word(at + 8)
		if !data.Has(at+recordHeader, size) {
			return cutShort(at)
		}
		when := time.Unix(int64(word(at)), int64(word(at+4))*int64(unit))
		if err := visit(frame{word(20) & 0xffff, when, data.Slice(at+recordHeader, size), size < word(at+12)}); err != nil {
			return err
		}
		at += recordHeader + size
	}
	return nil
}

// The blocks of pcapng that matter here.
const (
	sectionBlock   = 0x0a0d0d0a
	interfaceBlock = 1
	simpleBlock    = 3
	enhancedBlock  = 6
)

type adapter struct {
	link      int
	perSecond uint64
}

func blocks(data binread.View, visit func(frame) error) (err error) {
	var order binary.ByteOrder = binary.LittleEndian
	var adapters []adapter
	for at := 0; at < len(data) && err == nil; {
		kind := data.Uint(order, at, 4)
		if kind == sectionBlock {
			if order, adapters = binary.LittleEndian, nil; data.Is(at+8, "\x1a\x2b\x3c\x4d") {
				order = binary.BigEndian
			}
		}
		size := data.Uint(order, at+4, 4)
		if size < 12 || !data.Has(at, size) {
			return cutShort(at)
		}
		body := data.Slice(at+8, size-12)
		word := func(at int) int { return body.Uint(order, at, 4) }
		switch {
		case kind == interfaceBlock:
			adapters = append(adapters, adapter{body.Uint(order, 0, 2), resolution(body.From(8), order)})
		case kind == simpleBlock && len(adapters) > 0:
			err = visit(frame{link: adapters[0].link, time: time.Unix(0, 0), data: body.From(4).Upto(word(0))})
		case kind == enhancedBlock:
			if word(0) >= len(adapters) || !body.Has(20, word(12)) {
				return cutShort(at)
			}
			a, ticks := adapters[word(0)], uint64(word(4))<<32|uint64(word(8))
			when := time.Unix(int64(ticks/a.perSecond), int64(float64(ticks%a.perSecond)*(1e9/float64(a.perSecond))))
			err = visit(frame{a.link, when, body.Slice(20, word(12)), word(12) < word(16)})
		}
		at += size
	}
	return err
}

// resolution returns an interface's clock ticks per second, from its options.
func resolution(options binread.View, order binary.ByteOrder) uint64 {
	const timestampResolution = 9
	for ; len(options) >= 4; options = options.From(4 + binread.Align(options.Uint(order, 2, 2), 4)) {
		switch power := options.U8(4); {
		case options.Uint(order, 0, 2) != timestampResolution:
		case power&0x80 != 0:
			return 1 << (power & 63)
		default:
			return uint64(math.Pow10(min(power, 18)))
		}
	}
	return 1e6
}
