package artifact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// inertSuffix is added to the name of a written file or directory that a program would act on unasked.
const inertSuffix = ".inert"

// activeNames match, in lower case, what is obeyed as soon as its folder is entered, opened or shown.
var activeNames = []string{
	// Version control, whose configuration names commands that a status in a shell's prompt runs.
	`\.(git|hg|sl|svn|bzr|jj|pijul|fslckout)`, `_darcs`, `_fossil_`,
	// The short names that Windows gives those.
	`(git|hg|svn|bzr|vscode|claude|envrc)~\d`,
	// Shells, and the managers of tools and packages that prompts and editors start.
	`\.(envrc|autoenv|autoenv\.zsh|mise|cargo|npmrc|yarnrc|yarnrc\.yml|pnpmfile\.cjs)`, `\.?mise(\.\w+)?\.toml`, `rust-toolchain(\.toml)?`,
	// Editors and debuggers.
	`\.(vscode|vs|idea|zed|helix|devcontainer|devcontainer\.json|exrc|vimrc|lvimrc|nvimrc|nvim\.lua|lazy\.lua|gdbinit|lldbinit|pdbrc|ghci|rprofile)`,
	`\.dir-locals(-2)?\.el`, `\.ycm_extra_conf\.py`, `(\.(eslint|prettier|stylelint)rc|(eslint|prettier|stylelint)\.config)\.[cm]?[jt]s`,
	// Coding agents, which take hooks, servers and instructions from these.
	`\.(agents|claude|codex|cursor|devin|gemini|kimi-code|opencode|windsurf|mcp\.json|cursorrules|windsurfrules|clinerules)`,
	`\.(aider\.conf\.yml|amazonq|continue|junie|kiro|qwen|roo|roomodes|roorules)`, `.*\.instructions\.md`,
	`opencode\.jsonc?`, `(agents|claude|gemini|qwen)(\.local|\.override)?\.md`, `copilot-instructions\.md`,
	// File managers, which fetch the icons that these name.
	`desktop\.ini`, `autorun\.inf`, `\.directory`, `.*\.(scf|lnk|url|library-ms|searchconnector-ms)`,
}

var (
	activeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(" + strings.Join(activeNames, "|") + ")$") })
	// Git takes any directory with such a file named HEAD for a repository, and reads the config beside it.
	gitHead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(ref:\s*refs/|[0-9a-fA-F]{40})`) })
)

// plainest returns what some file system may take a name for. macOS ignores case and invisible
// characters, and Windows also trailing dots and spaces, and the name of a stream after a colon.
func plainest(name string) string {
	name, _, _ = strings.Cut(name, ":")
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKC.String(name))
	return strings.TrimRight(name, ". ")
}

// isActive reports whether a program may act on sight of a file with this name and content. A directory has none.
func isActive(name string, content []byte) bool {
	// On Windows, a backslash starts another name.
	for part := range strings.SplitSeq(name, `\`) {
		part = plainest(part)
		if activeName().MatchString(part) || part == "head" && gitHead().Match(content) {
			return true
		}
	}
	return false
}
