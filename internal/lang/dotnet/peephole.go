package dotnet

import (
	"slices"

	"rea/internal/lang/bytecode"
)

// These run before lifting, and blank out what a compiler adds in the middle of an expression.

func nop(run []Instruction) {
	for i := range run {
		run[i].Opcode, run[i].Targets = &opcodes()[0], nil
	}
}

// startsWith reports whether code starts with instructions of these stems; "" stands for any.
func startsWith(code []Instruction, stems ...string) bool {
	return len(stems) <= len(code) && slices.EqualFunc(code[:len(stems)], stems, func(in Instruction, stem string) bool { return stem == "" || in.stem == stem })
}

// dropCaches removes the test and the store with which Roslyn and mcs keep one delegate for each lambda.
func (l *lifter) dropCaches(code []Instruction) {
	for i := range code {
		run := code[i:]
		if run[0].stem != "ldsfld" {
			continue
		}
		switch name := l.a.Name(run[0].Token()); {
		case name == "" || name[0] != '<':
		case startsWith(run, "ldsfld", "dup", "brtrue", "pop", "", "ldftn", "newobj", "dup", "stsfld") && run[2].Targets[0] == run[8].End:
			nop(run[:4])
			nop(run[7:9])
		case startsWith(run, "ldsfld", "brtrue", "ldnull", "ldftn", "newobj", "stsfld", "ldsfld") && run[1].Targets[0] == run[6].Offset:
			nop(run[:2])
			nop(run[5:7])
		}
	}
}

// dropBlanks finds the locals that exist only because IL has no instruction for default(T).
func (l *lifter) dropBlanks(code []Instruction) {
	l.blanks = map[*bytecode.Var]bool{}
	clears := func(run []Instruction) bool { return startsWith(run, "ldloca", "initobj") }
	for i := range code {
		if in := &code[i]; in.stem == "ldloca" || in.stem == "stloc" {
			blank, seen := l.blanks[l.variable(in)]
			l.blanks[l.variable(in)] = (blank || !seen) && clears(code[i:])
		}
	}
	for i := range code {
		if clears(code[i:]) && l.blanks[l.variable(&code[i])] {
			nop(code[i : i+2])
		}
	}
}
