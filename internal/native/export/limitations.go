package export

import (
	"fmt"
	"slices"
	"strings"
)

// limitations says each of a unit's limitations once, with the functions or imports that it is about.
type limitations []limitation

type limitation struct {
	text  string
	names []string
}

func (l *limitations) add(text, name string) {
	i := slices.IndexFunc(*l, func(known limitation) bool { return known.text == text })
	if i < 0 {
		i, *l = len(*l), append(*l, limitation{text: text})
	}
	(*l)[i].names = append((*l)[i].names, name)
}

func (l limitations) texts() (texts []string) {
	const mostNamed = 8
	for _, entry := range l {
		named := min(len(entry.names), mostNamed)
		subject := strings.Join(entry.names[:named], ", ")
		if more := len(entry.names) - named; more > 0 {
			subject += fmt.Sprintf(" and %d more", more)
		}
		texts = append(texts, subject+": "+entry.text)
	}
	return texts
}
