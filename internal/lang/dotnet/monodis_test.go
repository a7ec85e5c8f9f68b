package dotnet

import (
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/lang/bytecode"
)

const (
	newtonsoft = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll"
	mscorlib   = "/usr/lib/mono/4.5/mscorlib.dll"
)

var whole = flag.Bool("whole", false, "also compare and decompile all of mscorlib.dll")

func samples(t *testing.T) []string {
	if *whole {
		return []string{fixture.Need(t, newtonsoft), fixture.Need(t, mscorlib)}
	}
	return []string{fixture.Need(t, newtonsoft)}
}

func load(t testing.TB, path string) *Program {
	t.Helper()
	a, err := Read(fixture.Read(t, path))
	if err != nil || a.Issues != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return NewProgram(a)
}

// monodisRows returns the lines of one of monodis's tables, without their numbers.
func monodisRows(t *testing.T, option, path string) (rows []string) {
	for line := range strings.Lines(fixture.Run(t, "monodis", option, path)) {
		if row, ok := strings.CutPrefix(line, strconv.Itoa(len(rows)+1)+": "); ok {
			rows = append(rows, strings.ReplaceAll(row, "'", ""))
		}
	}
	return rows
}

func TestMembersAgreeWithMonodis(t *testing.T) {
	for _, path := range samples(t) {
		a := load(t, path)
		types, fields, methods := monodisRows(t, "--typedef", path), monodisRows(t, "--fields", path), monodisRows(t, "--method", path)
		if len(types) != len(a.Types) || len(fields) != a.Count(Field) || len(methods) != a.Count(MethodDef) {
			t.Fatalf("%s: monodis has %d types, %d fields and %d methods; we have %v", path, len(types), len(fields), len(methods), a.RowCounts())
		}
		field, method := 1, 1
		for i, c := range a.Types {
			want := fmt.Sprintf("%s (flist=%d, mlist=%d, flags=%#x,", strings.ReplaceAll(a.FullName(c.Token), "+", "/"), field, method, c.Flags)
			if field, method = field+len(c.Fields), method+len(c.Methods); i > 0 && !strings.HasPrefix(types[i], want) {
				t.Errorf("%s is not %s", want, types[i])
			}
		}
		for i, row := range fields {
			if name := a.Name(Field.Token(i + 1)); !strings.Contains(row, " "+name+": ") {
				t.Errorf("%s is not %s", name, row)
			}
		}
		for i, row := range methods {
			m := MethodDef.Token(i + 1)
			s := a.Signature(m)
			agrees := !s.Damaged && s.HasThis() == strings.HasPrefix(row, "instance") && strings.Contains(row, " "+a.Name(m))
			for _, p := range a.params(m, len(s.Params)) {
				agrees = agrees && strings.Contains(row, a.Name(p))
			}
			if !agrees {
				t.Errorf("%s is not %s", a.Declaration(m), row)
			}
		}
		t.Logf("%s: %d types, %d fields, %d methods", path, len(types), len(fields), len(methods))
	}
}

// operandAgrees compares what the two spell alike: numbers, targets, plain strings, and the names of members and classes.
func operandAgrees(a *Assembly, in *Instruction, theirs string) bool {
	theirs = strings.TrimSpace(theirs)
	switch in.Operand {
	case IntegerOperand, VariableOperand:
		n, err := strconv.ParseInt(theirs, 0, 64)
		unsigned, _ := strconv.ParseUint(theirs, 0, 64)
		return err == nil && (n == in.Value || in.size == 1 && int8(n) == int8(in.Value)) || int64(unsigned) == in.Value
	case BranchOperand:
		return theirs == Scope{}.OperandText(in)
	case SwitchOperand:
		return strings.Join(strings.Fields(strings.Trim(theirs, "()")), " ") == Scope{}.OperandText(in)
	case StringOperand:
		text, _, _, ok := a.UserString(in.Token())
		return ok && (bytecode.Quote(text) != `"`+text+`"` || strings.HasPrefix(theirs, "bytearray") || theirs == `"`+text+`"`)
	case MethodOperand, FieldOperand:
		m := a.Member(in.Token())
		return strings.Contains(strings.ReplaceAll(theirs, "'", ""), "::"+m.Name) && strings.Contains(theirs, a.Name(m.Owner.Class))
	case TypeOperand:
		return strings.Contains(theirs, a.Name(a.TypeOf(in.Token()).Class))
	}
	return true
}

func TestInstructionsAgreeWithMonodis(t *testing.T) {
	line := regexp.MustCompile(`(?m)^\s*IL_([0-9a-f]+):  (\S+)( \(\n[^)]*\)|.*)`)
	// monodis has older names for two instructions.
	names := strings.NewReplacer("ldelem.any", "ldelem", "stelem.any", "stelem")
	for _, path := range samples(t) {
		a, bodies, total := load(t, path), map[uint32]string{}, 0
		for _, text := range strings.Split(fixture.Run(t, "monodis", path), "// Method begins at RVA ")[1:] {
			var rva uint32
			if _, err := fmt.Sscanf(text, "0x%x", &rva); err != nil {
				t.Fatal(err)
			}
			bodies[rva] = text
		}
		for m := range a.Rows(MethodDef) {
			if !a.Method(m).HasIL() {
				continue
			}
			b, _ := a.Body(m)
			code, err := b.Decode()
			theirs := line.FindAllStringSubmatch(bodies[a.Method(m).RVA], -1)
			if total += len(code); err != nil || len(theirs) != len(code) {
				t.Fatalf("%s has %d instructions, not %d: %v", a.MethodName(m), len(code), len(theirs), err)
			}
			for i := range code {
				if in := &code[i]; theirs[i][1] != fmt.Sprintf("%04x", in.Offset) || names.Replace(theirs[i][2]) != in.Name || !operandAgrees(a.Assembly, in, theirs[i][3]) {
					t.Fatalf("%s: %s is not %s", a.MethodName(m), a.ScopeOf(m).line(in), theirs[i][0])
				}
			}
		}
		t.Logf("%s: %d instructions", path, total)
	}
}
