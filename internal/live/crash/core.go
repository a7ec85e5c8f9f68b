// Package crash reads what a crash leaves behind: an ELF core file, or the text of a backtrace.
package crash

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// A Register is one of a thread's, in the order that the kernel saves them.
type Register struct {
	Name  string
	Value uint64
}

// A Thread is a thread's state when the process died.
type Thread struct {
	ID        int
	Registers []Register
}

// A Mapping is a stretch of a file in the process's memory.
type Mapping struct {
	Start, End, Offset uint64
	Path               string
}

// A Core is a dead process.
type Core struct {
	Architecture, Command string
	Signal                int
	// FaultAddress is set for a signal that the kernel raised over memory or an instruction.
	FaultAddress *uint64
	Threads      []Thread // the one that died comes first
	Mappings     []Mapping
	Entry        uint64 // of the program, which tells it from its libraries

	// pathAddress is where the kernel put the program's path, at the top of the stack.
	pathAddress uint64
	cpu         *cpu
	segments    []segment
}

type segment struct {
	start uint64
	data  binread.View
}

// A cpu says how a kernel saves registers, and how DWARF numbers them.
type cpu struct {
	name      string
	word      int
	offset    int      // of the registers in a status note
	saved     []string // in that note's order
	numbered  []string // by DWARF number
	pc        string
	sp, frame int
	link      int // holds the return address on entry, or is -1 when that is on the stack
}

func cpuOf(machine elf.Machine) *cpu {
	switch machine {
	case elf.EM_X86_64:
		return &cpu{
			"x86_64", 8, 112, strings.Fields("r15 r14 r13 r12 rbp rbx r11 r10 r9 r8 rax rcx rdx rsi rdi orig_rax rip cs eflags rsp ss fs_base gs_base"),
			strings.Fields("rax rdx rcx rbx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15 rip"), "rip", 7, 6, -1,
		}
	case elf.EM_386:
		return &cpu{
			"x86", 4, 72, strings.Fields("ebx ecx edx esi edi ebp eax ds es fs gs orig_eax eip cs eflags esp ss"),
			strings.Fields("eax ecx edx ebx esp ebp esi edi eip"), "eip", 4, 5, -1,
		}
	case elf.EM_AARCH64:
		var names []string
		for i := range 31 {
			names = append(names, fmt.Sprint("x", i))
		}
		names = append(names, "sp", "pc", "pstate")
		return &cpu{"arm64", 8, 112, names, names[:32], "pc", 31, 29, 30}
	}
	return nil
}

func (c *cpu) read(data binread.View, at int) uint64 {
	if c.word == 4 {
		return uint64(data.LE32(at))
	}
	return uint64(data.LE32(at)) | uint64(data.LE32(at+4))<<32
}

// ReadCore reads a core file. One that was cut short gives what it has.
func ReadCore(data []byte) (*Core, error) {
	f, _ := header.ReadELF(data)
	if f == nil || f.Order != binread.LittleEndian || f.Type != elf.ET_CORE {
		return nil, errors.New("it is not a little-endian ELF core file")
	}
	c := &Core{cpu: cpuOf(f.Machine)}
	if c.cpu == nil {
		return nil, fmt.Errorf("it is the core of a process for %v, and only x86-64, x86 and AArch64 are read", f.Machine)
	}
	c.Architecture = c.cpu.name
	programs, _ := f.Programs()
	for _, p := range programs {
		switch p.Type {
		case elf.PT_LOAD:
			c.segments = append(c.segments, segment{p.Vaddr, f.Stored(p)})
		case elf.PT_NOTE:
			for kind, content := range f.Notes(f.Stored(p)) {
				c.note(kind, content)
			}
		}
	}
	if len(c.Threads) == 0 {
		return nil, errors.New("it holds the registers of no thread")
	}
	return c, nil
}

func clamp(n uint64) int { return int(min(n, 1<<48)) }

func (c *Core) note(kind uint32, content binread.View) {
	const status, information, vector, signal, files = 1, 3, 6, 0x53494749, 0x46494c45
	const entryPoint, programPath = 9, 31
	w := c.cpu.word
	switch kind {
	case status:
		if len(content) < c.cpu.offset+w*len(c.cpu.saved) {
			return
		}
		t := Thread{ID: content.LE32(16 + 2*w)}
		for i, name := range c.cpu.saved {
			t.Registers = append(t.Registers, Register{name, c.cpu.read(content, c.cpu.offset+w*i)})
		}
		c.Threads = append(c.Threads, t)
		if len(c.Threads) == 1 {
			c.Signal = content.LE16(12)
		}
	case information:
		command, _, _ := bytes.Cut(content.From(max(len(content)-80, 0)), []byte{0})
		c.Command = strings.TrimSpace(string(command))
	case signal:
		// A code above zero says that the kernel raised it, rather than a process.
		if number, code := content.LE32(0), int32(content.LE32(8)); len(c.Threads) == 1 && code > 0 && isFault(number) {
			c.FaultAddress = new(c.cpu.read(content, 8+w))
		}
	case vector:
		for at := 0; at+2*w <= len(content); at += 2 * w {
			switch value := c.cpu.read(content, at+w); c.cpu.read(content, at) {
			case entryPoint:
				c.Entry = value
			case programPath:
				c.pathAddress = value
			}
		}
	case files:
		count, page := min(clamp(c.cpu.read(content, 0)), len(content)/(3*w)), c.cpu.read(content, w)
		names := bytes.SplitN(content.From(2*w+3*w*count), []byte{0}, count+1)
		for i := range min(count, len(names)) {
			row := content.From(2*w + 3*w*i)
			c.Mappings = append(
				c.Mappings,
				Mapping{
					c.cpu.read(row, 0), c.cpu.read(row, w), page * c.cpu.read(row, 2*w),
					strings.TrimSuffix(string(names[i]), " (deleted)"),
				},
			)
		}
	}
}

var signalNames = [...]string{
	1: "SIGHUP", 2: "SIGINT", 3: "SIGQUIT", 4: "SIGILL", 5: "SIGTRAP", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE",
	9: "SIGKILL", 11: "SIGSEGV", 13: "SIGPIPE", 15: "SIGTERM", 24: "SIGXCPU", 25: "SIGXFSZ", 31: "SIGSYS",
}

// SignalName names a signal by Linux's numbers. It is "" for 0.
func SignalName(number int) string {
	if number < len(signalNames) && (number == 0 || signalNames[number] != "") {
		return signalNames[number]
	}
	return fmt.Sprint("signal ", number)
}

func isFault(number int) bool {
	return slices.Contains([]string{"SIGILL", "SIGBUS", "SIGFPE", "SIGSEGV"}, SignalName(number))
}

// memory returns what the core holds from an address on.
func (c *Core) memory(at uint64) binread.View {
	for _, s := range c.segments {
		if at-s.start < uint64(len(s.data)) {
			return s.data[at-s.start:]
		}
	}
	return nil
}

func (c *Core) word(at uint64) (uint64, bool) {
	data := c.memory(at)
	return c.cpu.read(data, 0), len(data) >= c.cpu.word
}

// Mapping returns the one that holds an address, or nil.
func (c *Core) Mapping(at uint64) *Mapping {
	for i, m := range c.Mappings {
		if m.Start <= at && at < m.End {
			return &c.Mappings[i]
		}
	}
	return nil
}
