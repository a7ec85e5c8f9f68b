package structure

import (
	"maps"
	"slices"

	"rea/internal/cfg/dominance"
)

// A FlatNode is a block whose handlers come from a flat table, as in a DEX file or an LSDA.
// Node 0 is the entry, and nothing leads to it.
type FlatNode struct {
	Kind     Kind
	Succs    []int
	Region   int // as in Node
	HasCode  bool
	Throws   bool
	Handlers []Handler // of a node that throws, innermost first
	// Depth counts the handlers that are still open at the node, where leaving a handler's clause means something,
	// as in C++. A clause takes only nodes as deep as its Handler, and those that may be Anywhere.
	Depth    int
	Anywhere bool

	// The rest is set on the nodes that NestHandlers adds. From is always an earlier node.
	Role    Role
	From    int
	Catches []Handler // of a Landing: the entries of the table that it stands for
}

// A Handler is one entry of a flat table.
type Handler struct {
	Target int
	Class  string // of the exceptions that it takes; only compared
	All    bool   // it takes every exception
	Alone  bool   // its try can have no other handler
	Depth  int
	ID     int // the caller's own, by which it finds the entry again
}

func (h Handler) same(other Handler) bool { return h.Target == other.Target && h.Class == other.Class }

// A Role says what an added node is for.
type Role uint8

// The roles.
const (
	Given    Role = iota // not added
	TryEntry             // a Guard, whose body starts at From
	Landing              // starts a handler: it takes the exception, and jumps to the code at From
	Tail                 // takes over the way that From ended, with its test; From now jumps here
)

const (
	// maxNesting bounds the nodes that NestHandlers looks at, over all the tries that it makes.
	// The function that sets up a Rust program's command line has thousands of blocks and about a thousand tries.
	maxNesting = 16 << 20
	// maxShadowed bounds the handlers that are given back to one node.
	maxShadowed = 64
	// maxEarlier is how many dominators are tried as a better start of a try.
	maxEarlier = 8
)

// NestHandlers replaces the nodes' Handlers with nested tries, and returns the nodes followed by those that
// it added. Each try has one entry and covers exactly the nodes that can throw to it; those that cannot
// throw go where they fit. It changes the nodes that it is given, and gives up on too much work.
func NestHandlers(nodes []FlatNode) (nested []FlatNode, ok bool) {
	n := &nester{nodes: nodes}
	for _, node := range nodes {
		n.regions = max(n.regions, node.Region)
	}
	n.link()
	n.findDominators()
	n.restoreShadowed()
	for work := 0; ; work += len(n.order) {
		n.link()
		at := slices.IndexFunc(n.order, func(v int) bool { return len(n.nodes[v].Handlers) > 0 })
		if at < 0 {
			return n.nodes, true
		}
		if work > maxNesting {
			return nil, false
		}
		n.findDominators()
		t := n.choose(n.order[at])
		entry := &n.nodes[t.entry]
		loops := slices.ContainsFunc(n.preds[t.entry], func(p int) bool { return t.body[p] })
		if entry.Throws || !entry.HasCode || loops {
			n.guard(t)
		} else {
			// Only the branch has to be inside; the statements before it stay out.
			n.splitTail(t.entry)
		}
	}
}

type nester struct {
	nodes   []FlatNode
	regions int // the highest number in use
	order   []int
	// These are by node.
	rank  []int // in order
	preds [][]int
	idom  []int
}

type nodeSet map[int]bool

// A plannedTry is the next try to make.
type plannedTry struct {
	first    int // the first node that still has a handler
	entry    int
	body     nodeSet
	handlers []Handler // outermost first
}

// successors lists where control may go from v, handlers included.
func (n *nester) successors(v int) []int {
	all := slices.Clip(n.nodes[v].Succs)
	for _, h := range n.nodes[v].Handlers {
		all = append(all, h.Target)
	}
	return all
}

func (n *nester) link() {
	seen := make(dominance.Marks[int], len(n.nodes))
	n.order = dominance.ReversePostorder(n.order, 0, dominance.Backward, n.successors, seen.Visit)
	added := len(n.nodes) - len(n.rank)
	n.rank = append(n.rank, make([]int, added)...)
	n.idom = append(n.idom, make([]int, added)...)
	n.preds = append(n.preds, make([][]int, added)...)
	for v := range n.preds {
		n.preds[v] = n.preds[v][:0]
	}
	for i, v := range n.order {
		n.rank[v] = i
		for _, s := range n.successors(v) {
			n.preds[s] = append(n.preds[s], v)
		}
	}
}

func (n *nester) findDominators() {
	rank, preds := func(v int) int { return n.rank[v] }, func(v int) []int { return n.preds[v] }
	for i, idom := range dominance.Immediate(n.order, rank, preds) {
		n.idom[n.order[i]] = idom
	}
}

// fromOutside returns v's outermost handler for depth 0, the one inside that for 1, and so on.
func (n *nester) fromOutside(v, depth int) (h Handler, ok bool) {
	handlers := n.nodes[v].Handlers
	if depth >= len(handlers) {
		return h, false
	}
	return handlers[len(handlers)-1-depth], true
}

// agrees reports whether v cannot throw, or has h at that depth.
func (n *nester) agrees(v, depth int, h Handler) bool {
	own, ok := n.fromOutside(v, depth)
	return !n.nodes[v].Throws || ok && own.same(h)
}

// restoreShadowed gives back the outer handlers that a compiler drops after one that takes everything,
// as for a finally inside a try. They are those that all of that handler's own code has.
func (n *nester) restoreShadowed() {
	// For each node: whether any that it dominates throws, and the outer handlers that all of those have.
	throws, shared := make([]bool, len(n.nodes)), make([][]Handler, len(n.nodes))
	meet := func(v int, handlers []Handler) {
		if throws[v] {
			handlers = commonTail(handlers, shared[v])
		}
		shared[v], throws[v] = handlers, true
	}
	for _, v := range slices.Backward(n.order[1:]) {
		node := &n.nodes[v]
		if last, ok := n.fromOutside(v, 0); ok && last.All && n.rank[last.Target] > n.rank[v] {
			outer := shared[last.Target]
			for len(outer) > 0 && outer[0].Depth > last.Depth { // those are of a try inside the handler
				outer = outer[1:]
			}
			has := func(h Handler) bool { return slices.ContainsFunc(node.Handlers, h.same) }
			if len(outer) < maxShadowed && !slices.ContainsFunc(outer, has) {
				node.Handlers = slices.Concat(node.Handlers, outer)
			}
		}
		if node.Throws {
			meet(v, node.Handlers)
		}
		startsHandler := !slices.Contains(n.nodes[n.preds[v][0]].Succs, v)
		if throws[v] && !startsHandler {
			meet(n.idom[v], shared[v])
		}
	}
}

// commonTail returns the end of a that b also ends with.
func commonTail(a, b []Handler) []Handler {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n].same(b[len(b)-1-n]) {
		n++
	}
	return a[len(a)-n:]
}

// choose plans the outermost try around first.
func (n *nester) choose(first int) *plannedTry {
	outermost, _ := n.fromOutside(first, 0)
	t := &plannedTry{first: first, entry: first, handlers: []Handler{outermost}}
	admits := func(v int) bool { return n.admits(t, v) }
	t.body = n.core(first, n.grow(first, admits))
	// The best entry is the earliest dominator that brings more of the handler's nodes in.
	consider := func(v int) {
		wider := n.core(v, n.grow(v, admits))
		if wider[first] && n.throwing(wider) > n.throwing(t.body) {
			t.entry, t.body = v, wider
		}
	}
	for v, steps := n.idom[first], 0; admits(v) && steps < maxEarlier; v, steps = n.idom[v], steps+1 {
		consider(v)
	}
	if outermost.Depth > 0 { // one clause must then serve them all
		if v := n.aboveAll(outermost); admits(v) {
			consider(v)
		}
	}
	n.addCatches(t)
	// Code that cannot throw, such as a return, reads better inside when it saves a jump out.
	if whole := n.grow(t.entry, admits); whole[first] && n.exits(t, whole) < n.exits(t, t.body) {
		t.body = whole
	} else if whole[first] {
		// The open handlers of tries further in must be inside too, or their clauses could not hold them.
		isDeeper := func(v int) bool { return n.nodes[v].Depth > n.nodes[first].Depth }
		maps.Copy(t.body, n.leadingTo(t.entry, whole, isDeeper))
	}
	return t
}

// aboveAll returns the nearest node that dominates all whose outermost handler is h.
func (n *nester) aboveAll(h Handler) int {
	top := -1
	for _, v := range n.order {
		if own, ok := n.fromOutside(v, 0); !ok || !own.same(h) {
			continue
		}
		for top >= 0 && top != v {
			if n.rank[top] > n.rank[v] {
				top = n.idom[top]
			} else {
				v = n.idom[v]
			}
		}
		top = v
	}
	return top
}

// admits reports whether v may be in the body of t.
func (n *nester) admits(t *plannedTry, v int) bool {
	if v == 0 || n.nodes[v].Kind == Guard || n.nodes[v].Region != n.nodes[t.first].Region {
		return false
	}
	for depth, h := range t.handlers {
		startsHandler := v == h.Target && v != t.first
		if startsHandler || !n.agrees(v, depth, h) {
			return false
		}
	}
	return true
}

// addCatches takes further handlers into t, from the outside in. One that all of the body has, and
// whose own code is not in the body, is another catch of this try rather than a try of its own.
func (n *nester) addCatches(t *plannedTry) {
	for {
		depth := len(t.handlers)
		next, ok := n.fromOutside(t.first, depth)
		if !ok || next.Alone || t.body[next.Target] {
			return
		}
		for v := range t.body {
			if !n.agrees(v, depth, next) {
				return
			}
		}
		t.handlers = append(t.handlers, next)
	}
}

// grow returns the admitted nodes that control reaches only through entry.
func (n *nester) grow(entry int, admits func(int) bool) nodeSet {
	members, work := nodeSet{entry: true}, []int{entry}
	for i := 0; i < len(work); i++ {
		for _, s := range n.successors(work[i]) {
			if !members[s] && admits(s) {
				members[s] = true
				work = append(work, s)
			}
		}
	}
	isOutside := func(v int) bool { return !members[v] }
	for i := 0; i < len(work); i++ {
		if v := work[i]; v != entry && members[v] && slices.ContainsFunc(n.preds[v], isOutside) {
			delete(members, v)
			work = append(work, n.successors(v)...)
		}
	}
	return members
}

// core returns the members that lead to one that can throw.
func (n *nester) core(entry int, members nodeSet) nodeSet {
	return n.leadingTo(entry, members, func(v int) bool { return n.nodes[v].Throws })
}

func (n *nester) leadingTo(entry int, members nodeSet, wanted func(int) bool) nodeSet {
	kept := nodeSet{entry: true}
	var keep func(v int)
	keep = func(v int) {
		if kept[v] {
			return
		}
		kept[v] = true
		for _, p := range n.preds[v] {
			keep(p)
		}
	}
	for v := range members {
		if wanted(v) {
			keep(v)
		}
	}
	return kept
}

func (n *nester) throwing(nodes nodeSet) (count int) {
	for v := range nodes {
		if n.nodes[v].Throws {
			count++
		}
	}
	return count
}

// exits counts the places that t would lead to with this body, from its handlers too.
func (n *nester) exits(t *plannedTry, body nodeSet) int {
	inside, outside := maps.Clone(body), nodeSet{}
	for _, h := range t.handlers {
		inside[h.Target] = true
	}
	for _, v := range n.order[1:] {
		if idom := n.idom[v]; inside[idom] && !body[idom] {
			inside[v] = true
		}
	}
	for v := range inside {
		for _, s := range n.successors(v) {
			if !inside[s] {
				outside[s] = true
			}
		}
	}
	return len(outside)
}

func (n *nester) add(node FlatNode) int {
	n.nodes = append(n.nodes, node)
	return len(n.nodes) - 1
}

func (n *nester) newRegion() int {
	n.regions++
	return n.regions
}

func (n *nester) splitTail(v int) {
	whole := n.nodes[v]
	tail := n.add(FlatNode{Role: Tail, From: v, Kind: whole.Kind, Succs: whole.Succs, Region: whole.Region, Depth: whole.Depth})
	n.nodes[v].Kind, n.nodes[v].Succs = Jump, []int{tail}
}

// guard makes the try.
func (n *nester) guard(t *plannedTry) {
	outer, inner := n.nodes[t.entry].Region, n.newRegion()
	for v := range t.body {
		node := &n.nodes[v]
		node.Region = inner
		if node.Throws {
			node.Handlers = node.Handlers[:len(node.Handlers)-len(t.handlers)]
		}
	}
	guard := n.add(FlatNode{Role: TryEntry, From: t.entry, Kind: Guard, Region: outer})
	landings := n.addLandings(t.handlers, outer)
	n.nodes[guard].Succs = append([]int{t.entry}, landings...)
	for _, v := range slices.Concat(n.preds[t.entry], landings) {
		if !t.body[v] {
			n.nodes[v].redirect(t.entry, guard)
		}
	}
	n.link()
	for _, landing := range landings {
		depth := n.nodes[landing].Catches[0].Depth
		isFree := func(v int) bool {
			node := &n.nodes[v]
			return node.Region == outer && node.Kind != Guard && (node.Depth >= depth || node.Anywhere)
		}
		region := n.newRegion()
		for v := range n.grow(landing, isFree) {
			n.nodes[v].Region = region
		}
	}
}

// addLandings returns a node for each handler, in the order that they are tried. Neighbours
// with the same code share one, as in catch (A | B e).
func (n *nester) addLandings(handlers []Handler, region int) (landings []int) {
	for _, h := range slices.Backward(handlers) {
		if len(landings) == 0 || n.nodes[landings[len(landings)-1]].From != h.Target {
			landing := FlatNode{Role: Landing, From: h.Target, Succs: []int{h.Target}, Region: region, HasCode: true}
			landings = append(landings, n.add(landing))
		}
		last := &n.nodes[landings[len(landings)-1]]
		last.Catches = append(last.Catches, h)
	}
	return landings
}

func (node *FlatNode) redirect(old, to int) {
	for i, s := range node.Succs {
		if s == old {
			node.Succs[i] = to
		}
	}
	for i, h := range node.Handlers {
		if h.Target == old {
			node.Handlers[i].Target = to
		}
	}
}
