package outside

import (
	"context"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

var (
	objdump = &program{
		name: "objdump", variable: "REA_OBJDUMP_PATH", commands: []string{"objdump", "llvm-objdump"},
		versionFlag: "--version", install: "binutils",
	}
	rizin = &program{
		name: "rizin", variable: "REA_RIZIN_PATH", commands: []string{"rizin", "radare2"}, versionFlag: "-v",
		install: "Rizin or radare2",
	}
)

type objdumpInput struct {
	files.PathInput
	Show    string `json:"show" default:"file-headers" enum:"file-headers,section-headers,private-headers,syms,dynamic-syms,reloc,dynamic-reloc,disassemble,full-contents" help:"What to print, by the name of objdump's option."`
	Section string `json:"section,omitzero" help:"Only this section."`
	Start   string `json:"start_address,omitzero" help:"Only from this hex address."`
	Stop    string `json:"stop_address,omitzero" help:"Only up to this one."`
	Syntax  string `json:"syntax,omitzero" enum:"intel,att" help:"For x86."`
	runInput
}

var _ = tool.Declare(&Tools, tool.Spec[objdumpInput, *output]{
	Info: tool.Info{
		Name: "inspect_with_objdump", Family: tool.Native, Effects: tool.LaunchesProcess, Program: objdump.readiness,
		Parts:       outputParts,
		Description: "Give the installed objdump's reading of a file, as a second opinion. The target is not run.",
		Command:     tool.Command{Operands: []string{"path", "show"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in objdumpInput) (*output, error) {
		file, err := in.File(call)
		if err != nil {
			return nil, err
		}
		args := []string{"--" + in.Show, "--wide", "--demangle"}
		for _, bound := range [][2]string{{"start_address", in.Start}, {"stop_address", in.Stop}} {
			if at, ok := analysis.ParseAddress(bound[1]); ok {
				args = append(args, "--"+strings.ReplaceAll(bound[0], "_", "-")+"="+at.String())
			} else if bound[1] != "" {
				return nil, fault.Argument(bound[0], "%q is not a hex address", bound[1])
			}
		}
		if in.Section != "" {
			args = append(args, "--section="+in.Section)
		}
		if in.Syntax != "" {
			args = append(args, "--disassembler-options="+in.Syntax)
		}
		return objdump.run(ctx, call, file, in, args...)
	},
	Text: printOutput,
})

type rizinInput struct {
	files.PathInput
	Command string `json:"command" help:"One or more commands with semicolons between, such as afl or pdf @ main."`
	Analyze bool   `json:"analyze" default:"false" help:"Run aaa first, which commands about functions need."`
	runInput
}

var _ = tool.Declare(&Tools, tool.Spec[rizinInput, *output]{
	Info: tool.Info{
		Name: "execute_rizin_command", Family: tool.Native, Program: rizin.readiness, Parts: outputParts,
		Effects: tool.LaunchesProcess | tool.RunsForeignCode | tool.WritesFiles | tool.UsesNetwork,
		Description: "Run a command of Rizin or radare2, whichever is installed, on a copy of a file. " +
			"Each call starts afresh. " +
			"A command can run a shell, a script or the target itself, so never build one from a target's text.",
		Command: tool.Command{Operands: []string{"path", "command"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in rizinInput) (*output, error) {
		file, err := in.File(call)
		if err != nil {
			return nil, err
		}
		args := []string{"-N", "-q", "-e", "scr.color=0", "-e", "scr.utf8=false", "-e", "scr.interactive=false"}
		if in.Analyze {
			args = append(args, "-c", "aaa")
		}
		return rizin.run(ctx, call, file, in, append(args, "-c", in.Command)...)
	},
	Text: printOutput,
})
