package redact

import (
	"path/filepath"
	"slices"
	"strings"
)

// variable judges a variable of an environment. One that was given for this run is
// more suspect than one that was inherited, since that is how a program is handed its secrets.
func (r *Redactor) variable(name, value string, given bool) []span {
	place := r.field(name)
	isFlag := isSetting(value) && place.risk < password || value == "0" || value == "1"
	isFile := isPath(value) || isFileName(value) && isName(value)
	parts := words(name)
	// DESKTOP_SESSION and AUTH more often name a kind than hold a secret.
	isKind := len(parts) > 0 && lexicon().secretWords[parts[len(parts)-1]]
	switch {
	case isFlag || isFile && (place.risk < password || name == "PWD" || name == "OLDPWD"):
		return nil
	case isUUID(value) && place.risk <= harmless:
		return nil
	case isKind && !given, place.risk == doubtful || place.risk == oneTime:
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
	option := passwordOptions[filepath.Base(arguments[0])]
	for i := 1; i < len(arguments); i++ {
		for _, s := range r.argument(arguments[i-1], arguments[i], option) {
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
	option, previous := passwordOptions[filepath.Base(program)], ""
	for i, argument := range arguments {
		shown[i] = r.supplied(argument, r.argument(previous, argument, option))
		previous = argument
	}
	return shown
}

func (r *Redactor) argument(previous, argument, passwordOption string) []span {
	f, isOption := r.finder(), strings.HasPrefix(argument, "-")
	name, value, assigns := strings.Cut(argument, "=")
	followsOption := strings.HasPrefix(previous, "-") && !strings.Contains(previous, "=") && !isOption
	switch {
	case previous == "-c" && strings.Contains(argument, " "):
		f.shell = true
		return f.scan(argument)
	case passwordOption != "" && strings.HasPrefix(argument, passwordOption):
		return shift(password.whole(argument[len(passwordOption):]), len(passwordOption))
	case followsOption && previous == passwordOption:
		return password.whole(argument)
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
