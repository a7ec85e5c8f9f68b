package image

import (
	"cmp"
	"slices"
)

// A HandlerKind says what a handler does with an exception.
type HandlerKind uint8

// The kinds of handler.
const (
	Catch   HandlerKind = iota // may stop it: catch, @catch, __except
	Filter                     // decides whether an __except block runs
	Cleanup                    // lets it pass: destructors, __finally
)

// A Handler is code that runs when an exception leaves some other code.
type Handler struct {
	Entry uint64
	Kind  HandlerKind
	// Resumes are where the function goes on after one of MSVC's catch blocks, if the tables say so. The rest are 0.
	Resumes [2]uint64
}

// HandlersIn returns the handlers that guard code which starts in [start, end), from tables of every kind.
func (img *Image) HandlersIn(start, end uint64) []Handler {
	found := img.PadsIn(start, end)
	for _, d := range img.handlerDataFrom(start) {
		if d.function.Start >= end {
			break
		}
		found = append(found, img.ScopesOf(d.function.Start).Handlers()...)
	}
	return found
}

// PadsIn is HandlersIn for the Itanium ABI's tables alone.
func (img *Image) PadsIn(start, end uint64) (found []Handler) {
	for _, site := range img.CallSites[img.firstCallSiteFrom(start):] {
		if site.Start >= end {
			break
		}
		if site.Pad != 0 {
			found = append(found, Handler{Entry: site.Pad, Kind: img.KindOf(site)})
		}
	}
	return found
}

// KindOf says whether a site's landing pad may stop an exception.
func (img *Image) KindOf(site CallSite) HandlerKind {
	if slices.ContainsFunc(img.selectors(site), func(selector int64) bool { return selector > 0 }) {
		return Catch
	}
	return Cleanup
}

func (img *Image) holdsCode(address uint64) bool {
	s := img.SegmentAt(address)
	return s != nil && s.Executable
}

func (l *loader) settleHandlers() {
	slices.SortStableFunc(l.handlerData, func(a, b handlerData) int {
		return cmp.Compare(a.function.Start, b.function.Start)
	})
	for i, site := range l.CallSites {
		if !l.holdsCode(site.Pad) {
			l.CallSites[i].Pad = 0
		}
	}
	slices.SortStableFunc(l.CallSites, func(a, b CallSite) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(l.pushes, func(a, b push) int { return cmp.Compare(a.Start, b.Start) })
}
