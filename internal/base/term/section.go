package term

// Section prints a titled table of one row for each item, unless there are none.
func Section[T any](p *Printer, title string, items []T, row func(T) []string) {
	if len(items) == 0 {
		return
	}
	var rows [][]string
	for _, item := range items {
		rows = append(rows, row(item))
	}
	p.End()
	p.Line(Bold, "%s (%d)", title, len(items))
	p.Table("  ", rows)
}
