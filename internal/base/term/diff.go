package term

import "strings"

// Diff prints a unified diff, coloured by the mark that starts each line.
func (p *Printer) Diff(diff string) {
	styles := map[byte]Style{'+': Green, '-': Red, '@': Cyan}
	for line := range strings.Lines(diff) {
		p.Line(styles[line[0]], "%s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
	}
}
