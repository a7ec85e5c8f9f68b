package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/fixture"
	"rea/internal/tool"
)

const sqlite = "/usr/lib/x86_64-linux-gnu/libsqlite3.so.0"

// binary is the program under test, built once.
var binary string

func TestMain(m *testing.M) {
	// Linking the whole program in makes a change to any of it invalidate go test's cached result.
	runtime.KeepAlive(main)
	directory, err := os.MkdirTemp("", "rea-test")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(directory, "rea")
	// No test reads or writes the user's own annotations.
	if err := os.Setenv("REA_STATE_DIR", filepath.Join(directory, "state")); err != nil {
		panic(err)
	}
	status := 1
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, output)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(directory)
	os.Exit(status)
}

// parallel lets a test run beside others, with annotations and keys of its own. It gives its
// programs any other variable through fixture.Setenv. A test without it runs before those, and alone.
func parallel(t *testing.T) {
	t.Parallel()
	fixture.Setenv(t, "REA_STATE_DIR", t.TempDir())
}

// advertiseSchemas has the server declare the schemas of its replies, which answer then holds them to.
func advertiseSchemas(t *testing.T) { fixture.Setenv(t, "REA_MCP_OUTPUT_SCHEMA_PROFILE", "compact") }

// memoryCapVariable has the bytes of memory that reaCommand allows, if it is set.
const memoryCapVariable = "TEST_MEMORY_CAP"

// reaCommand prepares to run the program under test, in the test's environment.
func reaCommand(t testing.TB, args ...string) *exec.Cmd {
	if limit := fixture.Getenv(t, memoryCapVariable); limit != "" {
		return fixture.Command(t, fixture.Need(t, "prlimit"), append([]string{"--data=" + limit, binary}, args...)...)
	}
	return fixture.Command(t, binary, args...)
}

// patience is how long to wait for what is sure to happen. It is only ever used up by a failure.
const patience = 2 * time.Minute

// eventually waits until done is true, which must not be so of the state before the one that is awaited.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

// withinAWindow is for tools that watch for a given time. On a busy machine nothing may happen
// in a short one, so try gets longer ones until it succeeds.
func withinAWindow(t testing.TB, what string, try func(window time.Duration) bool) {
	t.Helper()
	if !slices.ContainsFunc([]time.Duration{time.Second, 4 * time.Second, 16 * time.Second}, try) {
		t.Fatalf("it never happened that %s", what)
	}
}

// shop is a small program with one feature to find by each kind of clue.
const shop = `
int puts(const char *); int printf(const char *, ...); int atoi(const char *);
#define KEEP __attribute__((noinline))
static const char *const complaints[] = {"basket is empty", "coupon has expired", "card was declined", "out of stock"};
volatile int sink;

KEEP int verify_licence(int key) {
	if (key % 7 != 3) { printf("%s: licence key %d is not valid\n", "shop", key); return 0; }
	return 1;
}
KEEP void complain(unsigned which) { if (which < 4) puts(complaints[which]); sink = 1; }
KEEP int computeShippingCost(int weight) { return weight * 48611 + sink; }
KEEP int checkout(int n) {
	if (!verify_licence(n)) return 1;
	complain(n);
	return computeShippingCost(n) + 1;
}
KEEP void usage(void) { puts("usage: shop KEY; a licence is needed for each basket, card, coupon and delivery"); sink = 2; }
int main(int argc, char **argv) {
	if (argc < 2) { usage(); return 2; }
	return checkout(atoi(argv[1])) + 3;
}
`

// A build is a fixture with and without its symbols.
type build struct {
	full, stripped string
	symbols        map[string]uint64
}

func compile(t *testing.T, with fixture.Toolchain, source string, flags ...string) build {
	t.Helper()
	full := with.Compile(t, source, append([]string{"-O1"}, flags...)...)
	return build{full, with.Strip(t, full), with.Symbols(t, full)}
}

func (b build) address(name string) string { return fmt.Sprintf("%#x", b.symbols[name]) }

type exit struct {
	stdout, stderr string
	status         int
}

func execute(t testing.TB, stdin string, args ...string) exit {
	t.Helper()
	command := reaCommand(t, args...)
	command.Stdin = strings.NewReader(stdin)
	return runToEnd(t, command)
}

func runToEnd(t testing.TB, command *exec.Cmd) exit {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return exit{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// rea runs a command that must succeed, and returns its output.
func rea(t testing.TB, args ...string) string {
	t.Helper()
	e := execute(t, "", args...)
	if e.status != 0 {
		t.Fatalf("rea %q: status %d\n%s%s", args, e.status, e.stdout, e.stderr)
	}
	return e.stdout
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %.400s", err, data)
	}
	return value
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%.3000s", part, text)
		}
	}
}

// A client talks to one server process through the official SDK.
type client struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, options *mcp.ClientOptions, flags ...string) client {
	t.Helper()
	return attach(t, options, &mcp.CommandTransport{Command: reaCommand(t, append([]string{"mcp"}, flags...)...)})
}

func attach(t *testing.T, options *mcp.ClientOptions, transport mcp.Transport) client {
	t.Helper()
	return attachAs(t, "test", options, transport)
}

// attachAs connects under a client's name, by which the server chooses its defaults.
func attachAs(t *testing.T, name string, options *mcp.ClientOptions, transport mcp.Transport) client {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: name, Version: "1"}, options).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return client{session, t}
}

func open(t *testing.T, path string) client {
	t.Helper()
	c := connect(t, nil)
	c.reply("open_binary", `{"path":%q}`, path)
	return c
}

// unmarked are the tools whose replies never hold a target's text.
var unmarked = []string{
	"inspect_analysis_settings", "update_analysis_settings", "export_evidence_bundle", "record_unknown",
	"guided_workflows", "search_guidance", "read_guidance_section", tool.DiscoverTool,
}

func (c client) try(name, arguments string, args ...any) (text []byte, failed bool) {
	c.t.Helper()
	reply, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: jsontext.Value(fmt.Sprintf(arguments, args...))})
	if err != nil {
		c.t.Fatalf("%s: %v", name, err)
	}
	content, ok := reply.Content[0].(*mcp.TextContent)
	if !ok || len(reply.Content) != 1 || (reply.Meta["provenance"] == nil) != slices.Contains(unmarked, name) || reply.IsError != (reply.StructuredContent == nil) {
		c.t.Fatalf("%s: the reply is malformed: %+v", name, reply)
	}
	return []byte(content.Text), reply.IsError
}

func (c client) reply(name, arguments string, args ...any) []byte {
	c.t.Helper()
	text, failed := c.try(name, arguments, args...)
	if failed {
		c.t.Fatalf("%s: %s", name, text)
	}
	return text
}

// record calls a tool and checks that its Evidence hashes to its ID.
func (c client) record(name, arguments string, args ...any) *evidence.Record {
	c.t.Helper()
	record, err := evidence.Parse(c.reply(name, arguments, args...))
	if err != nil {
		c.t.Fatalf("%s: %v", name, err)
	}
	return record
}

func (c client) failure(name, arguments string, args ...any) *fault.Error {
	c.t.Helper()
	text, failed := c.try(name, arguments, args...)
	if !failed {
		c.t.Fatalf("%s succeeded: %.300s", name, text)
	}
	return decode[map[string]*fault.Error](c.t, text)["error"]
}

func result[T any](c client, name, arguments string, args ...any) T {
	c.t.Helper()
	return decode[T](c.t, c.record(name, arguments, args...).Result)
}

// wrapped calls a tool that replies {"result": ...}.
func wrapped[T any](c client, name, arguments string, args ...any) T {
	c.t.Helper()
	return decode[map[string]T](c.t, c.reply(name, arguments, args...))["result"]
}

func follow[T any](c client, next *tool.Next) T {
	c.t.Helper()
	return result[T](c, next.Name, "%s", next.Arguments)
}

type row struct {
	Address string `json:"address"`
	Value   string `json:"value"`
}
