package excerpt

import "strings"

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// outline returns, for each line, the lines that give it its meaning: the statement or
// case label that it is under, and the other end of any brace that it opens or closes.
func outline(lines []string) [][]int {
	needs := make([][]int, len(lines))
	var braces, indents []int // the open blocks, and the less indented lines above
	for i, line := range lines {
		text := statement(line)
		if strings.HasPrefix(text, "}") && len(braces) > 0 {
			opener := braces[len(braces)-1]
			braces = braces[:len(braces)-1]
			needs[i], needs[opener] = append(needs[i], opener), append(needs[opener], i)
		}
		if len(braces) > 0 {
			needs[i] = append(needs[i], braces[len(braces)-1])
		}
		if strings.HasSuffix(text, "{") {
			braces = append(braces, i)
		}
		if text == "{" && i > 0 {
			needs[i] = append(needs[i], i-1)
		}
		// A goto label is outdented, but nothing is under it.
		if text == "" || strings.HasSuffix(strings.TrimSuffix(text, ";"), ":") && !strings.HasPrefix(text, "case ") &&
			!strings.HasPrefix(text, "default") {
			continue
		}
		for len(indents) > 0 && indent(lines[indents[len(indents)-1]]) >= indent(line) {
			indents = indents[:len(indents)-1]
		}
		if len(indents) > 0 {
			needs[i] = append(needs[i], indents[len(indents)-1])
		}
		indents = append(indents, i)
	}
	return needs
}

// statement returns a line without its margins and any comment after an opening brace.
func statement(line string) string {
	text := strings.TrimSpace(line)
	for _, comment := range [...]string{"{ //", "{ /*"} {
		if before, _, ok := strings.Cut(text, comment); ok && strings.Count(before, `"`)%2 == 0 {
			return before + "{"
		}
	}
	return text
}
