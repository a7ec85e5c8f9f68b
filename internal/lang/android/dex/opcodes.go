package dex

import (
	"strconv"
	"strings"
	"sync"
)

// A Pool is the table that an instruction's index is in.
type Pool byte

// The pools.
const (
	NoPool       Pool = 0
	StringPool   Pool = 's'
	TypePool     Pool = 't'
	FieldPool    Pool = 'f'
	MethodPool   Pool = 'm'
	CallSitePool Pool = 'c'
	handlePool   Pool = 'h'
	protoPool    Pool = 'p'
)

// An Opcode is an instruction without its operands.
type Opcode struct {
	Name string
	Pool Pool
	// format is as in the specification: its first digit is the size in 16-bit units.
	format string
	// base is the name up to its slash; stem is that up to its first hyphen, and variant the rest.
	base, stem, variant string
}

// opcodeList has runs of opcodes from a first number. A format, with a pool after a colon, holds until the next.
const opcodeList = `
@00 10x nop 12x move 22x move/from16 32x move/16 12x move-wide 22x move-wide/from16 32x move-wide/16 12x move-object
22x move-object/from16 32x move-object/16 11x move-result move-result-wide move-result-object move-exception 10x return-void
11x return return-wide return-object 11n const/4 21s const/16 31i const 21h const/high16 21s const-wide/16 31i const-wide/32
51l const-wide 21h const-wide/high16 21c:s const-string 31c:s const-string/jumbo 21c:t const-class 11x monitor-enter monitor-exit
21c:t check-cast 22c:t instance-of 12x array-length 21c:t new-instance 22c:t new-array 35c:t filled-new-array
3rc:t filled-new-array/range 31t fill-array-data 11x throw 10t goto 20t goto/16 30t goto/32 31t packed-switch sparse-switch
23x cmpl-float cmpg-float cmpl-double cmpg-double cmp-long 22t if-eq if-ne if-lt if-ge if-gt if-le 21t if-eqz if-nez if-ltz if-gez if-gtz if-lez
@44 23x aget* aput* 22c:f iget* iput* 21c:f sget* sput* 35c:m invoke-virtual invoke-super invoke-direct invoke-static invoke-interface
@74 3rc:m invoke-virtual/range invoke-super/range invoke-direct/range invoke-static/range invoke-interface/range
@7b 12x neg-int not-int neg-long not-long neg-float neg-double int-to-long int-to-float int-to-double long-to-int long-to-float
long-to-double float-to-int float-to-long float-to-double double-to-int double-to-long double-to-float int-to-byte int-to-char int-to-short
23x #int #long #float #double 12x #int/2addr #long/2addr #float/2addr #double/2addr
22s add-int/lit16 rsub-int mul-int/lit16 div-int/lit16 rem-int/lit16 and-int/lit16 or-int/lit16 xor-int/lit16
22b add-int/lit8 rsub-int/lit8 mul-int/lit8 div-int/lit8 rem-int/lit8 and-int/lit8 or-int/lit8 xor-int/lit8 shl-int/lit8 shr-int/lit8 ushr-int/lit8
@fa 45cc:m invoke-polymorphic 4rcc:m invoke-polymorphic/range 35c:c invoke-custom 3rc:c invoke-custom/range
21c:h const-method-handle 21c:p const-method-type`

// expand returns the names that a word of opcodeList stands for: * is each kind of value, and # each operator.
func expand(word string) (names []string) {
	switch {
	case strings.HasSuffix(word, "*"):
		for _, kind := range []string{"", "-wide", "-object", "-boolean", "-byte", "-char", "-short"} {
			names = append(names, word[:len(word)-1]+kind)
		}
	case word[0] == '#':
		for i, operator := range []string{"add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "ushr"} {
			if i < 5 || word[1] == 'i' || word[1] == 'l' {
				names = append(names, operator+"-"+word[1:])
			}
		}
	default:
		names = []string{word}
	}
	return names
}

var opcodes = sync.OnceValue(func() (all *[256]Opcode) {
	all = new([256]Opcode)
	var number int64
	var form Opcode
	for word := range strings.FieldsSeq(opcodeList) {
		switch {
		case word[0] == '@':
			number, _ = strconv.ParseInt(word[1:], 16, 0)
		case word[0] >= '1' && word[0] <= '5':
			format, pool, _ := strings.Cut(word, ":")
			form = Opcode{format: format, Pool: Pool((pool + "\x00")[0])}
		default:
			for _, name := range expand(word) {
				op := form
				op.Name = name
				op.base, _, _ = strings.Cut(name, "/")
				op.stem, op.variant, _ = strings.Cut(op.base, "-")
				all[number], number = op, number+1
			}
		}
	}
	return all
})

// Flow says where control goes after op, in the words of analysis.Instruction.
func (op *Opcode) Flow() string {
	switch op.stem {
	case "goto":
		return "jump"
	case "if":
		return "branch"
	case "packed", "sparse":
		return "indirect_jump"
	case "return":
		return "return"
	case "throw":
		return "trap"
	case "invoke":
		return "call"
	}
	return "next"
}

// FallsThrough reports whether the next instruction may run after op.
func (op *Opcode) FallsThrough() bool {
	return op.stem != "goto" && op.stem != "return" && op.stem != "throw"
}

// Stores reports whether op writes a field or an element.
func (op *Opcode) Stores() bool { return op.stem[1:] == "put" }

// IsInteger reports whether op loads a 32-bit constant.
func (op *Opcode) IsInteger() bool { return op.base == "const" }

// throws leaves out what only fails when a class is missing or a monitor is misused.
func (op *Opcode) throws() bool {
	switch op.stem {
	case "invoke", "throw", "aget", "aput", "iget", "iput", "sget", "sput", "check", "array", "fill", "filled":
		return true
	case "div", "rem":
		return op.variant == "int" || op.variant == "long"
	}
	return op.base == "monitor-enter" || op.base == "new-array"
}

// Dispatches reports whether op calls whichever override its receiver has.
func (op *Opcode) Dispatches() bool { return op.variant == "virtual" || op.variant == "interface" }
