package bytecode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	// maxTypeName is the length beyond which only the last word of a type names its variables.
	maxTypeName = 24
	// maxName bounds a name that is made up.
	maxName = 32
)

// NameParams names the parameters that the file does not.
func (f *Function) NameParams() {
	taken := func(name string) bool {
		return slices.ContainsFunc(f.Params, func(p *Var) bool { return p.Name == name })
	}
	for _, v := range f.Params {
		v.Name = Name(v.Name)
		if v.Name == "" {
			v.Name = numbered(stemOf("", v.Type), taken)
		}
	}
}

// stemOf makes up a name from a hint, or else from a type.
func stemOf(hint string, t *Type) string {
	// An enumerator's Current says less than the type of its element.
	if stem := camel(hint); stem != "" && stem != "current" {
		return stem
	}
	return cmp.Or(camel(nameOfType(t)), "value")
}

// numbered returns the first of stem, stem2, stem3 and so on that is not taken. Counters start with i, j and k.
func numbered(stem string, taken func(string) bool) string {
	counters := []string{counterName, "j", "k"}
	name := stem
	for n := 2; taken(name); n++ {
		if stem == counterName && n <= len(counters) {
			name = counters[n-1]
		} else {
			name = stem + strconv.Itoa(n)
		}
	}
	return name
}

// hintOf suggests a name for a variable that holds value.
func hintOf(value *Expr) string {
	for value.Op == Cast || value.Op == As {
		value = value.Args[0]
	}
	switch value.Op {
	case Field:
		name := strings.TrimPrefix(strings.TrimPrefix(value.Member.Name, "m_"), "s_")
		return strings.TrimLeft(name, "_")
	case Call:
		return hintOfCall(value.Member.Name)
	}
	return ""
}

func hintOfCall(method string) string {
	const get = len("get")
	switch {
	case len(method) > get && strings.EqualFold(method[:get], "get") && unicode.IsUpper(rune(method[get])):
		name, _, _ := strings.Cut(method[get:], "<") // GetComponent<T>
		return name
	case method == "length" || method == "size":
		return method
	case strings.HasSuffix(method, "ndexOf"): // IndexOf, indexOf, lastIndexOf
		return "index"
	}
	return ""
}

func nameOfType(t *Type) string {
	name, kind := t.String(), t.Class()
	has := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case kind == Bool:
		return "flag"
	case kind == Char:
		return "c"
	case kind >= Int && kind <= Double && !t.isEnum():
		return "num"
	case kind == Pointer:
		return "ptr"
	case kind == Reference:
		return "place"
	case strings.HasSuffix(name, "]"):
		return "array"
	case strings.EqualFold(name, "string"):
		return "text"
	case name == "Class":
		return "cls"
	case strings.EqualFold(name, "object"):
		return "obj"
	// The classes that Roslyn and mcs make for captured variables, and for iterators and async methods.
	case has("DisplayClass") || has("AnonStorey"):
		return "closure"
	case has(">d__") || has("c__Iterator") || has("c__async"):
		return "machine"
	}
	return nameOfClass(name)
}

// nameOfClass takes a class's own name, without what qualifies it or its type arguments.
func nameOfClass(name string) string {
	name, _, _ = strings.Cut(strings.TrimSuffix(name, "?"), "<")
	name = name[strings.LastIndexAny(name, ".$")+1:]
	if len(name) > maxTypeName {
		name = name[max(0, strings.LastIndexFunc(name, unicode.IsUpper)):]
	} else if camel(name) == "" {
		return name + "Value" // Event would give a keyword
	}
	// IList and TKey give list and key.
	hasPrefix := len(name) > 2 && (name[0] == 'I' || name[0] == 'T')
	if hasPrefix && unicode.IsUpper(rune(name[1])) && unicode.IsLower(rune(name[2])) {
		return name[1:]
	}
	return name
}

// keywords has those of every dialect, since a reader may take one for the other.
var keywords = strings.Fields(`
	abstract as assert base boolean bool break byte case catch char checked class const continue decimal default
	delegate do double else enum event explicit extends extern false final finally fixed float for foreach goto
	if implements implicit import in instanceof int interface internal is lock long namespace native new null
	object operator out override package params private protected public readonly ref return sbyte sealed short
	static string struct super switch this throw throws true try typeof uint ulong unsafe ushort using var
	virtual void volatile while`)

// camel returns name with a small first word, or "" if that would not do for a variable.
func camel(name string) string {
	upper := 0
	for upper < len(name) && name[upper] >= 'A' && name[upper] <= 'Z' {
		upper++
	}
	// In XMLReader the last capital starts the next word.
	if upper > 1 && upper < len(name) && name[upper] >= 'a' {
		upper--
	}
	name = strings.ToLower(name[:upper]) + name[upper:]
	odd := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	isWord := len(name) > 0 && name[0] > '9' && !strings.ContainsFunc(name, odd)
	if !isWord || len(name) > maxName || slices.Contains(keywords, name) {
		return ""
	}
	return name
}
