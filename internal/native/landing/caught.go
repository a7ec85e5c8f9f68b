package landing

import (
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
)

// MSVC's descriptor of a type holds its mangled name after a dot: ".H" is int, and ".?AVexception@std@@" a class.

type fundamental struct {
	code, spelling string
	size           int
}

var fundamentals = [...]fundamental{
	{"C", "signed char", 1}, {"D", "char", 1}, {"E", "unsigned char", 1}, {"F", "short", 2}, {"G", "unsigned short", 2},
	{"H", "int", 4}, {"I", "unsigned", 4}, {"J", "long", 4}, {"K", "unsigned long", 4}, {"M", "float", 4},
	{"N", "double", 8}, {"O", "long double", 8}, {"X", "void", 0}, {"_J", "long long", 8},
	{"_K", "unsigned long long", 8}, {"_N", "bool", 1}, {"_W", "wchar_t", 2},
}

// A MicrosoftType is a caught type as MSVC names it.
type MicrosoftType struct {
	// Spelling is C++. For a template or a local class it holds the mangled text.
	Spelling  string
	IsPointer bool
	// Size is 0 for a class, whose name does not say.
	Size int
}

// ParseMicrosoft reads the name of a type from MSVC's tables.
func ParseMicrosoft(t image.CaughtType, model ctype.DataModel) MicrosoftType {
	name := strings.TrimPrefix(strings.TrimPrefix(t.Name, "."), "?A")
	for _, pointer := range [...]string{"PEA", "PEB", "PA", "PB"} {
		if pointee, ok := strings.CutPrefix(name, pointer); ok {
			return MicrosoftType{Spelling: parseValueType(pointee).Spelling + "*", IsPointer: true, Size: model.PointerSize}
		}
	}
	return parseValueType(name)
}

func parseValueType(name string) MicrosoftType {
	const enumSize = 4
	if i := slices.IndexFunc(fundamentals[:], func(f fundamental) bool { return f.code == name }); i >= 0 {
		return MicrosoftType{Spelling: fundamentals[i].spelling, Size: fundamentals[i].size}
	}
	if tag, isEnum := strings.CutPrefix(name, "W4"); isEnum {
		return MicrosoftType{Spelling: qualifiedName(tag), Size: enumSize}
	}
	if isRecord := name != "" && name[0] >= 'T' && name[0] <= 'V'; isRecord {
		name = name[1:]
	}
	return MicrosoftType{Spelling: qualifiedName(name)}
}

// qualifiedName turns exception@std@@ into std::exception.
func qualifiedName(mangled string) string {
	path := strings.Split(strings.TrimSuffix(mangled, "@@"), "@")
	isEncoded := func(part string) bool { return part == "" || part[0] <= '9' || part[0] == '?' }
	if slices.ContainsFunc(path, isEncoded) {
		return "type_" + strings.Trim(mangled, "?$@")
	}
	slices.Reverse(path)
	return strings.Join(path, "::")
}
