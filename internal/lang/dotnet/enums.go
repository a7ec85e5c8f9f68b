package dotnet

import (
	"strconv"
	"strings"

	"rea/internal/lang/bytecode"
)

// commonEnum returns the members of the framework's enums that calls most often take.
// Those of other assemblies are not in the file. Each member is one more than the last, unless it says otherwise.
func commonEnum(name, namespace string) (members []bytecode.Constant) {
	var list string
	switch namespace + "." + name {
	case "System.StringComparison":
		list = "CurrentCulture CurrentCultureIgnoreCase InvariantCulture InvariantCultureIgnoreCase Ordinal OrdinalIgnoreCase"
	case "System.StringSplitOptions":
		list = "None RemoveEmptyEntries TrimEntries"
	case "System.DateTimeKind":
		list = "Unspecified Utc Local"
	case "System.UriKind":
		list = "RelativeOrAbsolute Absolute Relative"
	case "System.TypeCode":
		list = "Empty Object DBNull Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal DateTime String=18"
	case "System.IO.FileMode":
		list = "CreateNew=1 Create Open OpenOrCreate Truncate Append"
	case "System.IO.FileAccess":
		list = "Read=1 Write ReadWrite"
	case "System.IO.FileShare":
		list = "None Read Write ReadWrite Delete Inheritable=16"
	case "System.IO.SeekOrigin":
		list = "Begin Current End"
	case "System.Reflection.BindingFlags":
		list = "Default IgnoreCase DeclaredOnly Instance=4 Static=8 Public=16 NonPublic=32 FlattenHierarchy=64 InvokeMethod=256 CreateInstance=512 " +
			"GetField=1024 SetField=2048 GetProperty=4096 SetProperty=8192"
	case "System.Reflection.MemberTypes":
		list = "Constructor=1 Event Field=4 Method=8 Property=16 TypeInfo=32 Custom=64 NestedType=128 All=191"
	case "System.Globalization.NumberStyles":
		list = "None Integer=7 Number=111 Float=167 Currency=383 Any=511 AllowHexSpecifier HexNumber=515"
	case "System.Security.Cryptography.CipherMode":
		list = "CBC=1 ECB OFB CFB CTS"
	case "System.Security.Cryptography.PaddingMode":
		list = "None=1 PKCS7 Zeros ANSIX923 ISO10126"
	case "System.Security.Cryptography.CryptoStreamMode":
		list = "Read Write"
	case "System.Text.RegularExpressions.RegexOptions":
		list = "None IgnoreCase Multiline ExplicitCapture=4 Compiled=8 Singleline=16 IgnorePatternWhitespace=32 RightToLeft=64 ECMAScript=256 CultureInvariant=512"
	}
	var value int64
	for word := range strings.FieldsSeq(list) {
		member, number, given := strings.Cut(word, "=")
		if given {
			value, _ = strconv.ParseInt(number, 10, 64)
		}
		members, value = append(members, bytecode.Constant{Name: member, Value: value}), value+1
	}
	return members
}
