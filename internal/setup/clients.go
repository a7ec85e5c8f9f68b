// Package setup registers the server with MCP clients, checks those registrations, and removes them.
package setup

import (
	"cmp"
	"os"
	"path/filepath"
)

// A client is a program that starts MCP servers, and the way that its configuration names one.
type client struct {
	ID, Name string
	// file returns the configuration's path.
	file func(h Host) string
	// home is a directory that shows that the client is installed; by default the file's.
	home func(h Host) string
	// skills is where it looks for skills; by default the shared directory.
	skills func(h Host) string

	toml bool
	// parent holds the servers by name; by default mcpServers.
	parent string
	// env is the member that holds the environment; by default env.
	env string
	// joined says that command holds the arguments too.
	joined bool
	// fixed members must have these values; defaults are written only when absent.
	fixed, defaults []member
	// maxTools is how many tools it passes to the model, from all servers; 0 is no limit.
	maxTools int
}

type member struct {
	name  string
	value any
}

func underHome(parts ...string) func(Host) string {
	return func(h Host) string { return filepath.Join(append([]string{h.Home}, parts...)...) }
}

// under is underHome for a client whose directory a variable can move.
func under(variable, directory string, parts ...string) func(Host) string {
	return func(h Host) string {
		return filepath.Join(append([]string{cmp.Or(h.Getenv(variable), filepath.Join(h.Home, directory))}, parts...)...)
	}
}

var clients = []client{
	{
		ID: "claude_code", Name: "Claude Code", file: under("CLAUDE_CONFIG_DIR", "", ".claude.json"),
		home: under("CLAUDE_CONFIG_DIR", ".claude"), skills: under("CLAUDE_CONFIG_DIR", ".claude", "skills"),
	},
	{ID: "claude_desktop", Name: "Claude Desktop", file: func(h Host) string { return filepath.Join(h.appData(), "Claude", "claude_desktop_config.json") }},
	{
		ID: "codex", Name: "Codex", file: under("CODEX_HOME", ".codex", "config.toml"), toml: true, parent: "mcp_servers",
		// Its own limit of a minute is less than the first question about a large file takes.
		defaults: []member{{"tool_timeout_sec", 450}},
	},
	{ID: "cursor", Name: "Cursor", file: underHome(".cursor", "mcp.json"), maxTools: 40},
	{ID: "gemini_cli", Name: "Gemini CLI", file: under("GEMINI_CLI_HOME", "", ".gemini", "settings.json")},
	{ID: "windsurf", Name: "Windsurf", file: underHome(".codeium", "windsurf", "mcp_config.json"), maxTools: 100},
	{ID: "vscode", Name: "VS Code", file: vscodeFile, parent: "servers", fixed: []member{{"type", "stdio"}}, maxTools: 128},
	{
		ID: "opencode", Name: "OpenCode", file: opencodeFile, parent: "mcp", env: "environment", joined: true,
		fixed: []member{{"type", "local"}}, defaults: []member{{"enabled", true}},
	},
	{ID: "kimi", Name: "Kimi", file: under("KIMI_CODE_HOME", ".kimi-code", "mcp.json")},
}

// ClientIDs returns the names by which clients are chosen.
func ClientIDs() (ids []string) {
	for _, c := range clients {
		ids = append(ids, c.ID)
	}
	return ids
}

func (h Host) appData() string {
	switch h.System {
	case "darwin":
		return filepath.Join(h.Home, "Library", "Application Support")
	case "windows":
		return under("APPDATA", filepath.Join("AppData", "Roaming"))(h)
	}
	return under("XDG_CONFIG_HOME", ".config")(h)
}

func vscodeFile(h Host) string {
	if portable := h.Getenv("VSCODE_PORTABLE"); portable != "" {
		return filepath.Join(portable, "user-data", "User", "mcp.json")
	}
	return filepath.Join(cmp.Or(h.Getenv("VSCODE_APPDATA"), h.appData()), "Code", "User", "mcp.json")
}

func opencodeFile(h Host) string {
	plain := under("XDG_CONFIG_HOME", ".config", "opencode", "opencode.json")(h)
	if exists(plain + "c") {
		plain += "c"
	}
	return cmp.Or(h.Getenv("OPENCODE_CONFIG"), plain)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (c client) detected(h Host) bool {
	if c.home != nil {
		return exists(c.home(h)) || exists(c.file(h))
	}
	return exists(filepath.Dir(c.file(h)))
}

func (c client) skillDirectory(h Host) string {
	if c.skills != nil {
		return c.skills(h)
	}
	return filepath.Join(h.Home, ".agents", "skills")
}

// at returns the path of the entry, or of something in it.
func (c client) at(names ...string) []string {
	return append([]string{cmp.Or(c.parent, "mcpServers"), "rea"}, names...)
}

func (c client) variable(name string) []string { return c.at(cmp.Or(c.env, "env"), name) }
