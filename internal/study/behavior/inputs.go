package behavior

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/fault"
)

// A generator makes argument lists, spelled as emulate_function takes them, so that one can be run again.
type generator struct {
	kinds     []string
	constants []int64  // that the code compares with, or near
	texts     []string // that it uses
}

// plainKinds are those that take no further text.
var plainKinds = []string{"i8", "i16", "i32", "i64", "f32", "f64", "str", "bytes", "len"}

// edges are the numbers at which code most often goes wrong.
var edges = []int64{
	0, 1, -1, 2, math.MaxInt8, math.MaxUint8, math.MaxInt16,
	math.MaxInt32, math.MinInt32, math.MaxUint32, math.MaxInt64, math.MinInt64,
}

// maxScale bounds the length of a text, and the small integers.
const maxScale = 96

func newGenerator(kinds []string, constants []int64, texts []string) (*generator, error) {
	for _, kind := range kinds {
		_, _, ranged := bounds(kind)
		fixed := strings.HasPrefix(kind, "buf:") || strings.HasPrefix(kind, "=")
		if !ranged && !fixed && !slices.Contains(plainKinds, kind) {
			return nil, fault.Argument("parameters", "%.40q is not a kind of parameter", kind).
				Try("Use i8, i16, i32, i64, f32, f64, str, bytes, len, buf:SIZE, int:LOW..HIGH, or = and a fixed argument.")
		}
	}
	slices.Sort(constants)
	slices.Sort(texts)
	return &generator{kinds, slices.Concat(edges, slices.Compact(constants)), slices.Compact(texts)}, nil
}

// bounds reads int:LOW..HIGH.
func bounds(kind string) (low, high int64, ok bool) {
	_, err := fmt.Sscanf(strings.Replace(kind, "..", " ", 1), "int:%d %d", &low, &high)
	countable := high-low >= 0 && high-low < math.MaxInt64
	return low, high, err == nil && low <= high && countable
}

// input depends only on the seed and its number. Early ones are small, so that a first difference is easy to read.
func (g *generator) input(seed uint64, number int) (arguments []string) {
	random := rand.New(rand.NewPCG(seed, uint64(number)))
	scale, length := 1+min(number, maxScale), 0
	for _, kind := range g.kinds {
		var argument string
		switch low, high, ranged := bounds(kind); {
		case ranged:
			n := g.integer(random, scale)
			if n < low || n > high {
				n = low + random.Int64N(high-low+1)
			}
			argument = fmt.Sprint(n)
		case kind == "len":
			argument = fmt.Sprint(length)
		case kind == "str":
			text := g.text(random, scale)
			argument, length = "str:"+text, len(text)
		case kind == "bytes":
			data := []byte(g.text(random, scale))
			if random.IntN(2) == 0 {
				for i := range data {
					data[i] = byte(random.Uint32())
				}
			}
			argument, length = "hex:"+hex.EncodeToString(data), len(data)
		case kind[0] == 'i':
			bits, _ := strconv.Atoi(kind[1:])
			argument = fmt.Sprintf("%s:%d", kind, g.integer(random, scale)<<(64-bits)>>(64-bits))
		case kind[0] == 'f':
			argument = fmt.Sprintf("%s:%.7g", kind, float64(g.integer(random, scale))/float64(int(1)<<random.IntN(5)))
		default:
			argument = strings.TrimPrefix(kind, "=")
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

// integer is small, next to a constant of the code, or of any magnitude.
func (g *generator) integer(random *rand.Rand, scale int) int64 {
	switch choice := random.IntN(8); {
	case choice < 3 || scale < 8:
		return int64(random.IntN(scale+1) - scale/4)
	case choice < 6:
		return g.constants[random.IntN(len(g.constants))] + int64(random.IntN(3)-1)
	default:
		return random.Int64() >> random.IntN(64) * int64(1-2*random.IntN(2))
	}
}

// text may start with a string of the code, and takes lengths and characters from its constants.
func (g *generator) text(random *rand.Rand, scale int) string {
	alphabets := []string{"0123456789", "abcdefXYZ", "0123456789ABCDEFabcdef-", " \t,.:;/=%+-_\"'\\09azAZ~"}
	alphabet := alphabets[random.IntN(len(alphabets))]
	var text []byte
	if len(g.texts) > 0 && random.IntN(3) == 0 {
		text, scale = []byte(g.texts[random.IntN(len(g.texts))]), random.IntN(8)+1
	}
	length := random.IntN(scale)
	if n := g.constants[random.IntN(len(g.constants))]; n > 0 && n < int64(scale) && random.IntN(2) == 0 {
		length = int(n)
	}
	for range length {
		c := alphabet[random.IntN(len(alphabet))]
		if n := g.constants[random.IntN(len(g.constants))]; n >= ' ' && n <= '~' && random.IntN(4) == 0 {
			c = byte(n)
		}
		text = append(text, c)
	}
	return string(text)
}
