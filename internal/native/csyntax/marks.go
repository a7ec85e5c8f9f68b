package csyntax

import "strings"

// Marks is a set of the ways in which a line may not do what the machine code does.
type Marks uint16

// The marks. The printer writes them in a comment at the end of their line.
const (
	LostValue        Marks = 1 << iota // the line uses Undefined
	GuessedArguments                   // of a call on the line
	UnknownPrototype                   // of the function: recovering it failed
	IgnoredPrototype                   // of the function: debug data or the user gave one that is not used
	WideValues                         // the function passes whole vector registers
	LostResult                         // the function is shown as void, though some path computes a result
)

var markTexts = [...]string{
	"lost value", "guessed arguments", "prototype unknown", "declared prototype not used",
	"128-bit values cut in half", "result may be lost",
}

// MarkPrefix starts the text of each comment in which the decompiler doubts its own output.
const MarkPrefix = "rea: "

// The helpers that stand where there is no value to show.
const (
	Undefined = "undefined" // a value that the decompiler lost, or that nothing sets
	Unused    = "unused"    // an argument that the callee never reads
)

func (m Marks) String() string {
	var texts []string
	for i, text := range markTexts {
		if m&(1<<i) != 0 {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

// newline ends a line, with the marks of what is on it and then a note, if there is one.
func (p *Printer) newline(note string) {
	if p.lineMarks != 0 {
		p.raw(" ")
		p.token(CommentToken, commentText(MarkPrefix+p.lineMarks.String()), 0)
		p.Marks |= p.lineMarks
		p.lineMarks = 0
	}
	if note != "" {
		p.raw(" ")
		p.token(CommentToken, commentText(note), 0)
	}
	p.raw("\n")
}

// omission writes a comment that stands for code which is not shown, and ties it to that code's addresses.
func (p *Printer) omission(s *Stmt) {
	p.indent()
	p.pc = s.PC
	for _, address := range s.Mentions {
		p.token(CommentToken, "", address)
	}
	p.token(CommentToken, commentText(MarkPrefix+s.Text), 0)
	p.raw("\n")
}
