package proto

import (
	"maps"
	"slices"
)

// A balancer finds what each open call pops. Its unknowns are the totals popped on the way to just after each call.
// The equations tie those into groups, within which the totals differ by known amounts, and each call leads from one
// group to another. So a run of calls between two groups whose totals are known must share out their difference.
type balancer struct {
	calls []openCall
	word  int32
	// An unknown is its parent plus its excess. Number 0 is the entry, and i + 1 is calls[i].
	parent []int32
	excess []int64
	total  map[int32]int64 // of the groups that are known, by their roots
	out    map[int32][]int // the calls that start in each group
}

// longestRun bounds the calls that share out one difference.
const longestRun = 64

// solveBalances returns what each of the calls pops.
func solveBalances(calls []openCall, balances []balance, word int32) []int32 {
	b := &balancer{
		calls: calls, word: word, parent: make([]int32, len(calls)+1), excess: make([]int64, len(calls)+1),
		total: map[int32]int64{}, out: map[int32][]int{},
	}
	for i := range b.parent {
		b.parent[i] = int32(i)
	}
	for _, equation := range balances {
		b.tie(equation)
	}
	for i, c := range calls {
		from, _ := b.find(c.after)
		b.out[from] = append(b.out[from], i)
	}
	b.fix(0, 0)
	pops := make([]int32, len(calls))
	// The sweep met each call after the one before it, so the total at its start is known by now.
	for i, c := range calls {
		before, _ := b.totalAt(c.after)
		if _, known := b.totalAt(int32(i + 1)); !known && !b.shareOut(b.runFrom(i)) {
			b.fix(int32(i+1), before+int64(c.likeliest()))
		}
		after, _ := b.totalAt(int32(i + 1))
		pops[i] = int32(after - before)
		// A path that runs on after a call that never returns gives a false equation.
		if after < before || after-before > maxStackArgs || pops[i]%word != 0 {
			pops[i] = c.likeliest()
		}
	}
	return pops
}

func (b *balancer) find(unknown int32) (root int32, excess int64) {
	for root = unknown; b.parent[root] != root; root = b.parent[root] {
		excess += b.excess[root]
	}
	if root != unknown {
		b.parent[unknown], b.excess[unknown] = root, excess
	}
	return root, excess
}

func (b *balancer) tie(equation balance) {
	x, overX := b.find(equation.call)
	y, overY := b.find(equation.other)
	if x != y {
		b.parent[x], b.excess[x] = y, equation.more+overY-overX
	}
}

func (b *balancer) totalAt(unknown int32) (int64, bool) {
	root, excess := b.find(unknown)
	total, known := b.total[root]
	return total + excess, known
}

func (b *balancer) fix(unknown int32, total int64) {
	root, excess := b.find(unknown)
	b.total[root] = total - excess
}

// runFrom returns the shortest run of calls that starts with first and ends in a known group, or nil.
func (b *balancer) runFrom(first int) []int {
	const mostSearched = 16 * longestRun
	cameFrom := map[int]int{first: -1}
	for work := []int{first}; len(work) > 0 && len(cameFrom) < mostSearched; work = work[1:] {
		group, _ := b.find(int32(work[0] + 1))
		if _, known := b.total[group]; known {
			var run []int
			for i := work[0]; i >= 0; i = cameFrom[i] {
				run = append(run, i)
			}
			slices.Reverse(run)
			return run
		}
		for _, next := range b.out[group] {
			if _, seen := cameFrom[next]; !seen {
				cameFrom[next] = work[0]
				work = append(work, next)
			}
		}
	}
	return nil
}

// shareOut fixes the totals along a run in the way that suits its calls best. It reports false if there is none.
func (b *balancer) shareOut(run []int) bool {
	if len(run) == 0 || len(run) > longestRun {
		return false
	}
	start, _ := b.totalAt(b.calls[run[0]].after)
	wanted, _ := b.totalAt(int32(run[len(run)-1] + 1))
	wanted -= start
	for k, i := range run[1:] {
		wanted -= b.gap(run[k], i)
	}
	type choice struct{ cost, pops int32 }
	best := []map[int64]choice{{0: {}}} // after each call, by the sum so far
	for _, i := range run {
		last, next := best[len(best)-1], map[int64]choice{}
		for _, sum := range slices.Sorted(maps.Keys(last)) {
			for pops := int32(0); pops <= b.calls[i].mostPops() && sum+int64(pops) <= wanted; pops += b.word {
				cost := last[sum].cost + b.calls[i].cost(pops, b.word)
				if old, ok := next[sum+int64(pops)]; !ok || cost < old.cost {
					next[sum+int64(pops)] = choice{cost, pops}
				}
			}
		}
		best = append(best, next)
	}
	if _, ok := best[len(run)][wanted]; !ok {
		return false
	}
	pops := make([]int32, len(run))
	for k := len(run); k > 0; k-- {
		pops[k-1] = best[k][wanted].pops
		wanted -= int64(pops[k-1])
	}
	for k, i := range run {
		before, _ := b.totalAt(b.calls[i].after)
		b.fix(int32(i+1), before+int64(pops[k]))
	}
	return true
}

// gap returns by how much the total at the start of one call exceeds that at the end of another, in the same group.
func (b *balancer) gap(earlier, later int) int64 {
	_, end := b.find(int32(earlier + 1))
	_, start := b.find(b.calls[later].after)
	return start - end
}

// likeliest returns what the code round a call suggests that it pops.
func (c openCall) likeliest() int32 {
	switch {
	case c.change < 0 && c.pushed == 0:
		return -c.change
	case c.change > 0:
		return 0
	}
	return c.pushed
}

// mostPops allows for arguments that were pushed before an earlier call, as in f(g(), 1).
func (c openCall) mostPops() int32 {
	const mostEarlier = 48
	return min(max(c.pushed, -c.change)+mostEarlier, maxStackArgs)
}

// cost says how odd it would be for the call to pop so much.
func (c openCall) cost(pops, word int32) int32 {
	// A compiler may put off freeing arguments, and add esp may be the epilogue.
	const unexpected, odd = 2, 4
	switch {
	case pops == c.likeliest():
		return 0
	case pops == 0, pops == c.pushed:
		return unexpected
	}
	return odd + max(pops-c.pushed, c.pushed-pops)/word
}
