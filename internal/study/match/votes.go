package match

// A link says that something in the old build is something in the new one.
type link[T comparable] struct{ from, to T }

// votes weighs the evidence for each link.
type votes[T comparable] map[link[T]]int

// contested returns the links that another link from or to the same thing equals or outweighs.
// Each variable has one counterpart, so code that shows such a link has turned to another variable.
func (v votes[T]) contested() map[link[T]]bool {
	type lead struct{ weight, holders int }
	leaving, arriving := map[T]lead{}, map[T]lead{}
	enter := func(leads map[T]lead, key T, weight int) {
		switch best := leads[key]; {
		case weight > best.weight:
			leads[key] = lead{weight, 1}
		case weight == best.weight:
			leads[key] = lead{weight, best.holders + 1}
		}
	}
	for l, weight := range v {
		enter(leaving, l.from, weight)
		enter(arriving, l.to, weight)
	}
	contested := map[link[T]]bool{}
	for l, weight := range v {
		if alone := (lead{weight, 1}); leaving[l.from] != alone || arriving[l.to] != alone {
			contested[l] = true
		}
	}
	return contested
}
