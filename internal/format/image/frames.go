package image

import "rea/internal/format/image/unwind"

// unwindTable returns as many of size mapped bytes from address as there are.
func (l *loader) unwindTable(address, size uint64) unwind.Table {
	return unwind.Table{Data: l.span(address, size), Address: address, Word: l.PointerSize, Order: l.Order}
}

// toSegmentEnd is the size of a table that does not say.
const toSegmentEnd = ^uint64(0)

// readEHFrame lists the code ranges and the handlers of the call-frame table at address.
func (l *loader) readEHFrame(address, size uint64) {
	err := l.unwindTable(address, size).Entries(func(e unwind.Entry) bool {
		known := len(l.CallSites)
		if e.LandingPads != 0 {
			l.readLandingPads(e.Start, e.LandingPads)
			l.readPushes(e)
		}
		if e.End > e.Start && !e.Signal() {
			fragment := e.StartsInFrame() || startsWithPad(e.Start, l.CallSites[known:])
			l.Unwind = append(l.Unwind, Unwind{Start: e.Start, End: e.End, Fragment: fragment, ListsCalls: e.LandingPads != 0})
		}
		return true
	})
	if err != nil {
		l.warn("%v", err)
	}
}
