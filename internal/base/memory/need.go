package memory

import (
	"bytes"
	"slices"
	"unsafe"
)

// Check is for a loop that allocates and has no context. If the budget has been passed, it panics
// with the refusal, which fault.Recover returns. It costs one load.
func Check() {
	if unwinding.Load() > 0 {
		refuseAll(nil) // work that began since then must not take the panic for a fault in its input
		panic(exceeded("the work"))
	}
}

// Need is Reserve for the depths of a parser, where an error would be taken for a fault in the input.
// If the bytes do not fit, it ends the watched work and panics as Check does.
func Need(work string, size int) {
	if size < trivial {
		return
	}
	Check()
	release, err := Reserve(work, size)
	if err != nil {
		refuseAll(err)
		panic(err)
	}
	release()
}

// NeedForJSON is Need for decoding JSON into values of about that many bytes each.
func NeedForJSON(work string, data []byte, valueBytes int) {
	if len(data) >= trivial {
		Need(work, len(data)+valueBytes*bytes.Count(data, []byte(",")))
	}
}

// Grow makes room for n more elements as slices.Grow does, if Need allows it.
func Grow[S ~[]E, E any](work string, s S, n int) S {
	if cap(s)-len(s) >= n {
		return s
	}
	var element E
	// Past a few hundred elements, append grows a slice by a quarter.
	Need(work, max(len(s)+n, cap(s)+cap(s)/4)*int(unsafe.Sizeof(element)))
	return slices.Grow(s, n)
}
