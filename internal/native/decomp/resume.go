package decomp

import (
	"rea/internal/format/image"
	"rea/internal/native/program"
)

// addResumptions gives MSVC's catch block the code at which its function goes on afterwards, where no other
// path leads there. The block returns that address, or the tables list it.
func (o *omissionFinder) addResumptions(h image.Handler) {
	owner := o.owners[h.Entry]
	if owner == nil || o.program.Image.Format != image.PE {
		return
	}
	places := h.Resumes[:]
	for _, instruction := range owner.code {
		for _, r := range o.program.ReferencesFrom(instruction.Start, instruction.End) {
			if r.Kind == program.TakesAddr && o.program.FunctionContaining(r.To) == o.fn {
				places = append(places, r.To)
			}
		}
	}
	for _, place := range places {
		if place == 0 {
			continue
		}
		code, _ := o.follow(place)
		owner.code = append(owner.code, code...)
		for _, instruction := range code {
			o.owners[instruction.Start] = owner
		}
	}
}
