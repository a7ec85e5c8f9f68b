package invoke

import (
	"fmt"
	"strconv"
)

// variable returns zeroed memory that is the same for every use of its name.
func (p *process) variable(name string, size uint64) uint64 {
	if p.objects[name] == 0 {
		p.objects[name] = p.heap.reserve(size)
	}
	return p.objects[name]
}

// pointerTo is a variable that holds one word.
func (p *process) pointerTo(name string, v uint64) uint64 {
	address := p.variable(name, 8)
	p.storeWord(address, v)
	return address
}

// object returns the address of a data object that the C library exports, or 0 if it has no model.
func (p *process) object(name string) uint64 {
	switch name {
	case "stdin", "__stdinp":
		return p.pointerTo(name, p.streams())
	case "stdout", "__stdoutp":
		return p.pointerTo(name, p.streams()+streamSize)
	case "stderr", "__stderrp":
		return p.pointerTo(name, p.streams()+2*streamSize)
	case "_iob":
		return p.streams()
	case "__stack_chk_guard":
		return p.pointerTo(name, canary)
	case "__mb_cur_max", "__libc_single_threaded":
		return p.pointerTo(name, 1)
	case "environ", "__environ":
		return p.pointerTo(name, p.variable("no variables", 8))
	case "_rtld_global_ro": // glibc's resolvers find no CPU features here, and choose baseline code
		return p.variable(name, 4096)
	case "_DefaultRuneLocale":
		if p.objects[name] == 0 {
			p.objects[name] = p.runeLocale()
		}
		return p.objects[name]
	}
	return 0
}

func addRuntime(l library) {
	l.stateful("exit _exit _Exit ExitProcess", func(c *call) uint64 {
		return c.halt(Exited, "status "+strconv.Itoa(c.intArg()))
	})
	l.stateful("abort __stack_chk_fail __chk_fail runtime.gopanic runtime.throw runtime.panicBounds", func(c *call) uint64 {
		return c.halt(Aborted, c.name)
	})
	l.stateful("__assert_fail _assert", func(c *call) uint64 {
		return c.halt(Aborted, fmt.Sprintf("assertion %+q failed", c.text(c.arg(), 200)))
	})
	l.stateful("__errno_location __error _errno", func(c *call) uint64 { return c.errno })
	l.stateful("localeconv", func(c *call) uint64 {
		const strings = 10 // the decimal point, then empty ones
		conventions, point := c.variable(c.name, 256), c.pointerTo("decimal point", '.')
		for i := range uint64(strings) {
			c.storeWord(conventions+i*uint64(c.word), point+min(i, 1))
		}
		return conventions
	})
	l.pure("___mb_cur_max_func __ctype_get_mb_cur_max", func(*call) uint64 { return 1 })
	l.pure("gettext", func(c *call) uint64 { return c.arg() })
	l.pure("dgettext dcgettext", func(c *call) uint64 { c.arg(); return c.arg() })
	l.pure("_onexit", func(c *call) uint64 { return c.arg() })
	// The environment is empty, nothing runs at exit, and the stack is all there.
	l.stateful("getenv secure_getenv atexit __cxa_atexit ___lc_codepage_func", func(*call) uint64 { return 0 })
	l.add("__chkstk_darwin ___chkstk_darwin", model{run: func(*call) {}})
	addThreads(l)
}

// addThreads models a process of one thread, where no lock is ever contended.
func addThreads(l library) {
	l.stateful("pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock "+
		"pthread_mutexattr_init pthread_mutexattr_settype pthread_mutexattr_destroy _lock _unlock", func(*call) uint64 {
		return 0
	})
	l.add("InitializeCriticalSection EnterCriticalSection LeaveCriticalSection DeleteCriticalSection", model{run: func(c *call) {
		if c.convention.CalleesMayPop { // stdcall: drop the argument, from under the return address if there is one
			sp := c.Get(c.spec.SP)
			c.storeWord(c.Stack, c.loadWord(sp))
			c.Set(c.spec.SP, sp+4)
		}
	}})
	l.stateful("pthread_once", func(c *call) uint64 {
		const done = 2
		if control, function := c.arg(), c.arg(); c.Memory.Load(control, 4) != done {
			c.Memory.Store(control, 4, done)
			c.callBack(function)
		}
		return 0
	})
	l.stateful("__cxa_guard_acquire", func(c *call) uint64 { return uint64(c.byteAt(c.arg())&1 ^ 1) })
	l.stateful("__cxa_guard_release", func(c *call) uint64 { c.Memory.Store(c.arg(), 1, 1); return 0 })

	l.pure("__tls_get_addr", func(c *call) uint64 { return c.tls + c.loadWord(c.arg()+uint64(c.word)) })
	l.pure("___tls_get_addr", func(c *call) uint64 {
		return c.tls + c.loadWord(c.Get(c.convention.IntResults[0])+uint64(c.word))
	})
	l.pure("_tlv_bootstrap", func(c *call) uint64 { return c.tls + c.loadWord(c.arg()+2*uint64(c.word)) })
}
