package child

import (
	"os"
	"slices"
	"strings"
)

// tokenVariable lets whoever has it run programs through rea's HTTP server.
const tokenVariable = "REA_MCP_TOKEN"

// Environ returns what a child may inherit of our environment.
func Environ() []string { return withoutOwnToken(os.Environ()) }

// withoutOwnToken keeps a token of another value, which a caller has set on purpose.
func withoutOwnToken(environment []string) []string {
	own, isSet := os.LookupEnv(tokenVariable)
	return slices.DeleteFunc(environment, func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return isSet && value == own && strings.EqualFold(name, tokenVariable)
	})
}
