package process

import (
	"maps"
	"os"
	"slices"
	"strings"

	"rea/internal/live/capture/redact"
)

// Secrets keeps those of one run out of its record.
type Secrets struct {
	*redact.Redactor
	// judge is nil if the only secret is input that is marked sensitive.
	judge *redact.Redactor
}

// NewSecrets knows the secrets of our environment, unless they are to be shown.
func NewSecrets(show bool) *Secrets {
	k := &Secrets{Redactor: redact.New(false)}
	if !show {
		k.judge = k.Redactor
		k.Inherit(os.Environ())
	}
	return k
}

// Public returns a scenario without its secrets, which are hunted from then on.
func (k *Secrets) Public(s Scenario) Scenario {
	s.Environment, s.Events = maps.Clone(s.Environment), slices.Clone(s.Events)
	names := slices.Sorted(maps.Keys(s.Environment))
	for _, name := range names {
		s.Environment[name] = k.judge.Variable(name, s.Environment[name])
	}
	s.Arguments = slices.Clone(k.judge.Arguments(s.Executable, s.Arguments))
	for i, e := range s.Events {
		if e.Sensitive || e.Type == "input" && k.isPrompt(e.After) {
			s.Events[i].Data = k.Typed(e.Data)
		} else {
			s.Events[i].Data = k.judge.Supplied(e.Data)
		}
	}
	// Each secret may be repeated in any other part.
	for _, name := range names {
		s.Environment[name] = k.Known(s.Environment[name])
	}
	s.Observed, s.Normalization.Patterns = slices.Clone(s.Observed), slices.Clone(s.Normalization.Patterns)
	k.known(&s.Directory)
	for _, list := range [][]string{s.Arguments, s.Observed} {
		for i := range list {
			k.known(&list[i])
		}
	}
	for i := range s.Events {
		k.known(&s.Events[i].Data, &s.Events[i].After)
	}
	for i := range s.Normalization.Patterns {
		k.known(&s.Normalization.Patterns[i].Pattern, &s.Normalization.Patterns[i].Replacement)
	}
	return s
}

func (k *Secrets) known(texts ...*string) {
	for _, text := range texts {
		*text = k.Known(*text)
	}
}

// isPrompt reports whether output ends by asking for a secret, as "Password for ada: " does.
func (k *Secrets) isPrompt(output string) bool {
	line := strings.TrimSpace(output[strings.LastIndexByte(output, '\n')+1:])
	asks := strings.HasSuffix(line, ":") || !strings.Contains(line, " ")
	return k.judge != nil && asks && redact.Mentions(line)
}

// edits finds the secrets in the output of the program at path.
func (k *Secrets) edits(output []byte, path string) []redact.Edit {
	text := string(output)
	found := k.judge.Discover(text, func() []byte {
		program, _ := os.ReadFile(path) // one that cannot be read has no strings of its own
		return program
	})
	return k.Edits(text, found)
}

// conceal hides the secrets in all but the output, which is played without them.
func (r *run) conceal() {
	k := r.secrets
	public := k.Public(*r.Scenario)
	r.Capture.Normalization = public.Normalization
	for i := range r.Interactions {
		if e := public.Events[i]; e.Type == "input" {
			r.Interactions[i].Data = e.Data
		}
	}
	for i := range r.Samples {
		r.Samples[i].Command = k.judge.CommandLine(r.Samples[i].Command)
	}
	for i := range r.Samples {
		k.known(&r.Samples[i].Command)
	}
	for i := range r.Paths {
		k.known(&r.Paths[i])
	}
	// The effects point into these lists.
	for _, files := range [][]File{r.Before, r.After} {
		for i := range files {
			f := &files[i]
			k.known(&f.Path, &f.Target)
			if f.holdsSecret {
				f.SHA256 = k.Placeholder(f.SHA256) // it would let the secret be guessed
			}
		}
	}
	for i := range r.Effects {
		k.known(&r.Effects[i].Path)
	}
	// A program may draw a secret out of order, so that only the screen has it whole.
	for _, screen := range r.Screens {
		for i := range screen.Lines {
			k.known(&screen.Lines[i])
		}
		for i := range screen.Scrollback {
			k.known(&screen.Scrollback[i])
		}
	}
}

// A secretFinder looks for the known secrets in what is written to it.
type secretFinder struct {
	secrets *Secrets
	window  string
	found   bool
}

func (f *secretFinder) Write(data []byte) (int, error) {
	if !f.found {
		f.window = f.window[max(len(f.window)-redact.Overlap, 0):] + string(data)
		f.found = f.secrets.FoundIn(f.window)
	}
	return len(data), nil
}
