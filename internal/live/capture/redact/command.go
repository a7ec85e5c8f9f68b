package redact

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// variable judges a variable of an environment. One that was given for this run is
// more suspect than one that was inherited, since that is how a program is handed its secrets.
func (r *Redactor) variable(name, value string, given bool) []span {
	place := r.field(name)
	isFlag := isSetting(value) && place.risk < password || value == "0" || value == "1"
	isFile := isPath(value) || isFileName(value) && isName(value)
	switch {
	case isFlag || isFile && (place.risk < password || name == "PWD" || name == "OLDPWD"):
		return nil
	case isUUID(value) && place.risk <= harmless:
		return nil
	case isKind(name) && !given, place.risk == doubtful || place.risk == oneTime:
		place.risk = suspect
	case given && place.risk == harmless && (!isName(value) || isLetters(strings.TrimRight(value, "0123456789"))):
		place.risk = suspect
	}
	return r.finder().value(value, place)
}

// Inherit notes the secrets among the NAME=value entries of an environment.
func (r *Redactor) Inherit(environment []string) {
	if r == nil {
		return
	}
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		for _, s := range r.variable(name, value, false) {
			// Hunting a letter or two in every run would only blank out ordinary text.
			if len(s.value) >= headBytes {
				r.Hunt(s.value)
			}
		}
	}
}

// Variable returns the value of a variable that was given for a run, with its secrets hidden. They are hunted from then on.
func (r *Redactor) Variable(name, value string) string {
	if r == nil {
		return value
	}
	return r.supplied(value, r.variable(name, value, true))
}

// Process notes the secrets that a process was started with. Its arguments begin with the program.
func (r *Redactor) Process(arguments, environment []string) {
	if r == nil || len(arguments) == 0 {
		return
	}
	r.Inherit(environment)
	for _, spans := range r.arguments(arguments[0], arguments[1:]) {
		for _, s := range spans {
			r.Hunt(s.value)
		}
	}
}

// CommandLine hides the secrets in a program and its arguments that are joined by spaces.
func (r *Redactor) CommandLine(line string) string {
	if r == nil {
		return line
	}
	// What is known goes first, since a secret with a space in it would be hidden only up to that.
	parts := strings.Split(r.Supplied(r.Known(line)), " ")
	return strings.Join(append(parts[:1:1], r.Arguments(parts[0], parts[1:])...), " ")
}

// Supplied returns a text that the user gave with its secrets hidden. They are hunted from then on.
func (r *Redactor) Supplied(text string) string {
	if r == nil {
		return text
	}
	return r.supplied(text, r.finder().text(text))
}

// Typed hides all of some input but its control keys, and hunts it from then on.
func (r *Redactor) Typed(input string) string {
	var spans []span
	for at := 0; at < len(input); at++ {
		start := at
		for at < len(input) && input[at] >= ' ' {
			at++
		}
		spans = append(spans, shift(password.whole(input[start:at]), start)...)
	}
	return r.supplied(input, spans)
}

func (r *Redactor) supplied(text string, spans []span) string {
	spans = merge(text, spans)
	for _, s := range spans {
		r.Hunt(s.value)
	}
	return r.replace(text, spans)
}

// WithoutSecrets returns the entries of an environment that hold no secret.
func WithoutSecrets(environment []string) []string {
	r := New(false)
	return slices.DeleteFunc(slices.Clone(environment), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return len(r.variable(name, value, false)) > 0
	})
}

// passwordOptions are the short options by which well-known programs take a password, attached or as the next argument.
var passwordOptions = map[string]string{
	"mysql": "-p", "mysqldump": "-p", "mysqladmin": "-p", "mariadb": "-p", "sshpass": "-p", "mongo": "-p", "mongosh": "-p", "7z": "-p", "7za": "-p",
	"rar": "-p", "unrar": "-p", "zip": "-P", "unzip": "-P", "redis-cli": "-a", "sqlcmd": "-P", "ldapsearch": "-w", "openssl": "-k",
}

// Arguments returns a program's arguments with their secrets hidden. They are hunted from then on.
func (r *Redactor) Arguments(program string, arguments []string) []string {
	if r == nil {
		return arguments
	}
	shown := slices.Clone(arguments)
	for i, spans := range r.arguments(program, arguments) {
		shown[i] = r.supplied(arguments[i], spans)
	}
	return shown
}

// arguments returns the secrets of each argument.
func (r *Redactor) arguments(program string, arguments []string) [][]span {
	found := make([][]span, len(arguments))
	var c command
	c.next(program)
	previous := ""
	for i, argument := range arguments {
		found[i] = c.next(argument)
		if found[i] == nil {
			found[i] = r.argument(previous, argument)
		}
		previous = argument
	}
	return found
}

// A command follows the words of a command line. Any of them may name the program, as one does after sudo or timeout.
type command struct{ passwordOption, previous string }

// next returns the password that a word gives by the program's short option.
func (c *command) next(word string) (spans []span) {
	option := c.passwordOption
	outer, inner, isPair := strings.Cut(word, ":")
	switch {
	case option == "" || isPair && isDigits(outer) && isDigits(inner): // as in docker run --name mysql -p 3306:3306
	case strings.HasPrefix(word, option):
		spans = shift(password.whole(word[len(option):]), len(option))
	case c.previous == option && !strings.HasPrefix(word, "-"):
		spans = password.whole(word)
	}
	c.previous = word
	if spans != nil {
		c.passwordOption = "" // sshpass -p is followed by ssh -p, which is a port
	} else if named := passwordOptions[filepath.Base(word)]; named != "" {
		c.passwordOption = named
	}
	return spans
}

// shellWord matches what ends a command, or a word with its quotes.
var shellWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[;&|\n]|(?:'[^']*'|"[^"]*"|[^\s;&|])+`) })

// shellPasswords finds the passwords that the commands of a script take by short options.
func shellPasswords(script string) (spans []span) {
	var c command
	for _, at := range shellWord().FindAllStringIndex(script, -1) {
		word := script[at[0]:at[1]]
		if strings.IndexByte(";&|\n", word[0]) >= 0 {
			c = command{}
			continue
		}
		for _, s := range c.next(word) {
			value := strings.Trim(s.value, `'"`)
			isExpanded := strings.HasPrefix(value, "$") && s.value[0] != '\''
			if !isExpanded {
				spans = append(spans, shift(password.whole(value), at[0]+s.start+strings.Index(s.value, value))...)
			}
		}
	}
	return spans
}

func (r *Redactor) argument(previous, argument string) []span {
	f, isOption := r.finder(), strings.HasPrefix(argument, "-")
	name, value, assigns := strings.Cut(argument, "=")
	followsOption := strings.HasPrefix(previous, "-") && !strings.Contains(previous, "=") && !isOption
	// A shell's options may be joined, as in bash -lc.
	isScript := followsOption && len(previous) <= len("-euxc") && isLetters(previous[1:]) && strings.HasSuffix(previous, "c") && strings.Contains(argument, " ")
	switch {
	case isScript:
		f.shell = true
		return append(f.scan(argument), shellPasswords(argument)...)
	case followsOption && (previous == "-u" || previous == "--user") && strings.Contains(argument, ":") && !isDigit(argument[0]):
		return userInformation(argument + "@")
	case followsOption && r.field(previous).risk > harmless && !strings.HasPrefix(previous, "--no-"):
		return r.variable(previous, argument, false)
	case assigns && consistsOf(name, isWordByte) && (isOption || !strings.ContainsAny(value, " &;") || r.field(name).risk == password):
		return shift(r.variable(name, value, false), len(name)+1)
	case strings.HasPrefix(argument, "-p") && couldBePassword(argument[2:]):
		return shift(password.whole(argument[2:]), 2)
	}
	return f.value(argument, field{risk: harmless})
}
