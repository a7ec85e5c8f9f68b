package analysis

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// ContentLines spells stored bytes for a Declaration: text by its lines, other data in hex, and much data by its digest.
func ContentLines(data []byte) (lines []string) {
	const longestText, longestData, row = 1 << 20, 64 << 10, 16
	switch {
	case len(data) <= longestText && utf8.Valid(data) && !bytes.Contains(data, []byte{0}):
		return strings.Split(string(data), "\n")
	case len(data) > longestData:
		return []string{fmt.Sprintf("%d bytes, sha256 %x", len(data), sha256.Sum256(data))}
	}
	for chunk := range slices.Chunk(data, row) {
		lines = append(lines, HexRow(chunk))
	}
	return lines
}

// HexRow spells a few bytes, with their text beside them if they are mostly that.
func HexRow(data []byte) string {
	text, letters := make([]byte, len(data)), 0
	for i, c := range data {
		text[i] = '.'
		if c >= ' ' && c <= '~' {
			text[i] = c
			letters++
		}
	}
	if letters < 4 || 5*letters < 2*len(data) {
		return fmt.Sprintf("% x", data)
	}
	return fmt.Sprintf("% x  |%s|", data, text)
}
