package match

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Tree is what each file of a package holds, by its path. Equal values mean equal files.
type Tree map[string]string

// A Move is a file that only changed its path.
type Move struct{ From, To string }

// FilePairs account for every file of two trees once.
type FilePairs struct {
	Unchanged      int
	Changed        map[string]string // the old path of each new one
	Moved          []Move
	Added, Removed []string
}

// fileRules pair the files that are left in turn, each those whose key is unique on both sides.
var fileRules = []struct {
	key func(path, content string) string
	// moves says that an equal file counts as moved. The other rules see one place under two spellings.
	moves bool
}{
	{key: func(path, _ string) string { return path }},
	{key: func(path, _ string) string { return withoutRelease(path) }},
	{key: func(_, content string) string { return content }, moves: true},
	// lib/libz.so.1.2 and lib/libz.so.1.3, or main.3f2a91bc.js and main.77d0c1ea.js.
	{key: func(path, _ string) string { return versioned().ReplaceAllString(path, "#") }},
}

// withoutRelease masks the number in a top directory such as zlib-1.3/.
func withoutRelease(path string) string {
	top, rest, nested := strings.Cut(path, "/")
	if !nested {
		return path
	}
	return versioned().ReplaceAllString(top, "#") + "/" + rest
}

// Files pairs the files of two versions of a package.
func Files(before, after Tree) FilePairs {
	before, after = maps.Clone(before), maps.Clone(after)
	pairs := FilePairs{Changed: map[string]string{}}
	for _, rule := range fileRules {
		olds, news := before.by(rule.key), after.by(rule.key)
		for _, key := range slices.Sorted(maps.Keys(news)) {
			if len(olds[key]) != 1 || len(news[key]) != 1 {
				continue
			}
			from, to := olds[key][0], news[key][0]
			switch {
			case before[from] != after[to]:
				pairs.Changed[to] = from
			case rule.moves:
				pairs.Moved = append(pairs.Moved, Move{from, to})
			default:
				pairs.Unchanged++
			}
			delete(before, from)
			delete(after, to)
		}
	}
	pairs.Added, pairs.Removed = slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(before))
	return pairs
}

func (t Tree) by(key func(path, content string) string) map[string][]string {
	paths := map[string][]string{}
	for path, content := range t {
		k := key(path, content)
		paths[k] = append(paths[k], path)
	}
	return paths
}

// versioned matches what differs in a file's path from one release to the next: numbers, and a bundler's content hash.
var versioned = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[.-][0-9a-f]{8,}\b|-[\w-]{8}\.(?:m?js|css)\b|[0-9]+(?:\.[0-9]+)*`)
})
