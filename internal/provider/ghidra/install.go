package ghidra

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// The major versions that are accepted: from the first whose Java has local sockets, to the newest known.
const oldest, newest = 11, 12

// verified are the releases on which the conformance suite has passed.
var verified = []string{"12.2"}

// An installation is what the environment points at. Examining it reads a few small files, and runs nothing.
type installation struct {
	analysis.Readiness
	launcher, java string
}

func properties(path string) map[string]string {
	text, _ := os.ReadFile(path)
	values := map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(line, "=")
		values[strings.TrimSpace(name)] = strings.Trim(value, "\"\r\n ")
	}
	return values
}

func major(version string) int {
	first, _, _ := strings.Cut(version, ".")
	n, _ := strconv.Atoi(first)
	return n
}

func find() installation {
	home := os.Getenv("GHIDRA_INSTALL_DIR")
	i := installation{Readiness: analysis.Readiness{Name: id, State: analysis.Unusable, Path: home}, launcher: filepath.Join(home, "support", "analyzeHeadless")}
	because := func(fix, format string, args ...any) installation {
		i.Reason, i.Fix = fmt.Sprintf(format, args...), fix
		return i
	}
	const point = "Set GHIDRA_INSTALL_DIR to the absolute path of an unpacked Ghidra release."
	if home == "" {
		i.State = analysis.Missing
		return because(point, "GHIDRA_INSTALL_DIR is not set.")
	}
	if runtime.GOOS == "windows" {
		i.launcher += ".bat"
	}
	application := properties(filepath.Join(home, "Ghidra", "application.properties"))
	if i.Version = application["application.version"]; i.Version == "" || !filepath.IsAbs(home) {
		return because(point, "It is not an absolute path that holds Ghidra/application.properties.")
	}
	if n := major(i.Version); n < oldest || n > newest {
		return because(point, "Only versions %d.x to %d.x are accepted.", oldest, newest)
	}
	if _, err := exec.LookPath(i.launcher); err != nil {
		return because("Unpack the release again, keeping its permissions.", "support/analyzeHeadless cannot be run.")
	}
	built, _ := filepath.Glob(filepath.Join(home, "Ghidra", "Features", "Decompiler", "build", "os", platform(), "decompile*"))
	if shipped, _ := filepath.Glob(filepath.Join(home, "Ghidra", "Features", "Decompiler", "os", platform(), "decompile*")); built == nil && shipped == nil {
		return because("Build its native components, as Ghidra's Getting Started guide describes.", "It has no decompiler for %s.", platform())
	}
	if i.java = os.Getenv("JAVA_HOME"); i.java == "" {
		compiler, _ := exec.LookPath("javac")
		if compiler, err := filepath.EvalSymlinks(compiler); err == nil && filepath.IsAbs(compiler) {
			i.java = filepath.Dir(filepath.Dir(compiler))
		}
	}
	least := major(application["application.java.min"])
	jdk := fmt.Sprintf("Set JAVA_HOME to a JDK of version %d or later.", least)
	if _, err := exec.LookPath(filepath.Join(i.java, "bin", "javac")); err != nil {
		return because(jdk, "No JDK was found in JAVA_HOME or on PATH.")
	}
	if has := properties(filepath.Join(i.java, "release"))["JAVA_VERSION"]; has != "" && major(has) < least {
		return because(jdk, "It needs Java %d, and %s is %s.", least, i.java, has)
	}
	if i.State = analysis.Ready; !slices.Contains(verified, i.Version) {
		i.Reason = "This version is accepted, but rea was verified only with " + strings.Join(verified, ", ") + "."
	}
	return i
}

// platform is Ghidra's name for this host. A Mac or a PC with an ARM CPU can run the decompiler built for x86.
func platform() string {
	switch runtime.GOOS {
	case "darwin":
		return "mac_*"
	case "windows":
		return "win_*"
	}
	return runtime.GOOS + map[string]string{"amd64": "_x86_64", "arm64": "_arm_64"}[runtime.GOARCH]
}
