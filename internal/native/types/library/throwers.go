package library

import (
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// onlyThrows recognises the dozens of functions in the C++ libraries that only throw, such as std::__throw_range_error.
func onlyThrows(symbol string) bool {
	const longest, maxLengthLog2 = 4096, 12
	if strings.HasPrefix(symbol, "?_X") {
		return strings.Contains(symbol, "@std@@YAX")
	}
	if len(symbol) > longest || !strings.HasPrefix(symbol, "_Z") || !strings.Contains(symbol, "__throw_") {
		return false
	}
	name := demangle.Filter(symbol, demangle.NoParams, demangle.NoTemplateParams, demangle.MaxLength(maxLengthLog2))
	isLibrarys := strings.HasPrefix(name, "std::") || strings.HasPrefix(name, "__gnu_cxx::")
	last := name[strings.LastIndex(name, ":")+1:]
	// libc++'s __throw_if_valueless returns otherwise.
	return isLibrarys && strings.HasPrefix(last, "__throw_") && !strings.HasPrefix(last, "__throw_if_")
}
