package analysis

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/base/fault"
)

// maxBufferBytes bounds one buffer of zeros, which the reply may have to spell out.
const maxBufferBytes = 1 << 20

// ParseArguments reads values of the form [REGISTER=][KIND:]TEXT.
func (p *Program) ParseArguments(ctx context.Context, texts []string) ([]Argument, error) {
	arguments := make([]Argument, len(texts))
	for i, whole := range texts {
		text, register := whole, ""
		if at := strings.IndexAny(text, "=:"); at > 0 && text[at] == '=' {
			register, text = strings.ToLower(text[:at]), text[at+1:]
		}
		kind, rest, typed := strings.Cut(text, ":")
		if !typed {
			kind, rest = "int", text
		}
		if kind == "addr" {
			address, err := p.Resolve(ctx, "arguments", rest)
			if err != nil {
				return nil, err
			}
			arguments[i] = Argument{Integer: uint64(address), Register: register}
			continue
		}
		argument, err := parseArgument(kind, rest)
		if err != nil {
			return nil, fault.Argument("arguments", "argument %d, %.40q: %v", i+1, whole, err).
				Try("Write a number as 42, int:-1, i32:7 or f64:1.5, and a pointer as str:TEXT, hex:BYTES, " +
					"buf:SIZE or addr:NAME.")
		}
		argument.Register = register
		arguments[i] = argument
	}
	return arguments, nil
}

func parseArgument(kind, text string) (a Argument, err error) {
	switch kind {
	case "i8", "i16", "i32", "i64", "int":
		bits, _ := strconv.Atoi(kind[1:])
		a.Size = bits / 8
		a.Integer, err = ParseInteger(text, bits)
	case "f32", "f64":
		bits, _ := strconv.Atoi(kind[1:])
		a.Kind, a.Size = FloatArgument, bits/8
		a.Float, err = strconv.ParseFloat(text, bits)
		if err != nil {
			err = fmt.Errorf("it is not a float of %d bits", bits)
		}
	case "str":
		a.Kind, a.Bytes = StringArgument, []byte(text)
	case "hex":
		a.Kind = BufferArgument
		a.Bytes, err = hex.DecodeString(strings.Join(strings.Fields(text), ""))
		if err != nil {
			err = errors.New("bytes are pairs of hexadecimal digits")
		}
	case "buf":
		size, err := ParseInteger(text, 0)
		if err != nil || size > maxBufferBytes {
			return a, fmt.Errorf("a buffer has 0 to %d bytes", maxBufferBytes)
		}
		a.Kind, a.Bytes = BufferArgument, make([]byte, size)
	default:
		err = fmt.Errorf("%.12q is not a kind of argument", kind)
	}
	return a, err
}

// ParseInteger takes a signed or an unsigned number that fits the given bits; 0 means 64.
func ParseInteger(text string, bits int) (uint64, error) {
	if bits == 0 {
		bits = 64
	}
	digits, negative := strings.CutPrefix(strings.ToLower(text), "-")
	digits, isHex := strings.CutPrefix(digits, "0x")
	base := 10
	if isHex {
		base = 16
	}
	n, err := strconv.ParseUint(digits, base, bits)
	switch {
	case err != nil || negative && n > 1<<(bits-1):
		return 0, fmt.Errorf("it is not an integer of %d bits", bits)
	case negative:
		return -n, nil
	}
	return n, nil
}
