package export_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
)

// goStack passes and returns on the stack in each way that Go has. It allocates nothing and cannot panic,
// so that no part of the runtime is exported with it.
const goStack = `package main

type mixed struct {
	key  [3]uint16
	flag bool
	n    int
}

type shape interface{ corners(by int, skew [2]int) ([3]int, bool) }

type square struct{ side int }

//go:noinline
func (s *square) corners(by int, skew [2]int) ([3]int, bool) { return [3]int{by, skew[0], skew[1] * by}, by > 2 }

//go:noinline
func digest(x byte) (d [20]byte) { d[0], d[19], d[x&7] = x, 7, 9; return d }

//go:noinline
func pair(a, b int) [2]int { return [2]int{b, a} }

//go:noinline
func split(m mixed, by int) (mixed, int) { m.key[1] += uint16(by); m.flag = !m.flag; return m, m.n - by }

//go:noinline
func long(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q int, r int8, s bool) (int, bool) {
	if s {
		q = pair(q, a)[0] + int(r)
	}
	return a + b + c + d + e + f + g + h + i + 2*j + k + l + m + n + o + 3*p + 5*q, !s
}

//go:noinline
func wide(x int64, f float64) (int64, float64) { return x<<33 + 1, f * 1.5 }

//go:noinline
func table(n int) (t [64]int) {
	for i := range t {
		t[i] = i * n
	}
	return t
}

//go:noinline
func total(t [64]int, from int) (sum int) {
	copied := t
	copied[from&63]++
	for i := range t {
		sum += t[(i+from)&63]*i + copied[i]
	}
	return sum
}

//go:noinline
func measure(s shape, n int) int {
	c, big := s.corners(n, [2]int{3, n})
	if big {
		return c[2] - c[0]
	}
	return c[1]
}

//go:noinline
func subject(n int) int {
	d := digest(byte(n))
	m, rest := split(mixed{[3]uint16{1, 2, 3}, n > 2, 40}, n)
	sum, odd := long(n, 2, 3, 4, 5, 6, 7, 8, 9, n, 1, 2, 3, 4, 5, 6, 7, -3, m.flag)
	if odd {
		sum += 1000
	}
	x, f := wide(int64(n), float64(n))
	sum += int(x>>32) + int(f*2) + total(table(n), n)
	return sum + int(d[0])*3 + int(d[19]) + int(d[2]) + int(m.key[1])*7 + rest + pair(n, 8)[1] + address{n, 3, nil}.halves()[0]
}

//go:noinline
func scaler(by int) func(int) int { return func(n int) int { return n*by + 1 } }

//go:noinline
func apply(f func(int) int, n int) int { return f(n+1) * 2 }

//go:noinline
func near(n int) [2]int { return [2]int{n, n + 1} }

//go:noinline
func weigh(n int, p [2]int) int { return n + p[0]*p[1] }

// On 32-bit x86 each result is already where the next call takes it.
//
//go:noinline
func chain(from func(int) [2]int, to func(int, [2]int) int, n int) int { return weigh(1, from(n)) + to(2, near(n)) }

type address struct {
	high, low int
	zone      *int
}

//go:noinline
func (a address) halves() (h [2]int) { h[0], h[1] = a.high+1, a.low+2; return h }

var some shape = &square{}

func main() {
	for n := 1; n < 5; n++ {
		println(subject(n), measure(some, n), apply(scaler(7), n), chain(near, weigh, n))
	}
}
`

func TestGoPassesAndReturnsOnTheStack(t *testing.T) {
	const driver = `#include <stdio.h>
long main_subject(long), main_measure(void *, long, long), main_square_corners();
long main_apply(void *, long), main_scaler_func1(), main_chain(void *, void *, long), main_near(), main_weigh();
int main(void) {
  void *methods[4] = {[3] = main_square_corners}, *closure[] = {main_scaler_func1, (void *)7};
  void *from = main_near, *to = main_weigh;
  for (int n = 1; n < 5; n++)
    printf("%d %d %d %d\n", (int)main_subject(n), (int)main_measure(methods, 0, n), (int)main_apply(closure, n),
           (int)main_chain(&from, &to, n));
}`
	const want = "85493 3 30 7\n166966 3 44 15\n245744 6 58 27\n319971 12 72 43\n" // as the program prints it
	names := []string{
		"main.subject", "main.measure", "main.(*square).corners", "main.apply", "main.scaler.func1",
		"main.chain", "main.near", "main.weigh",
	}
	for cpu, c := range map[string]target{"amd64": targets[0], "arm64": targets[3], "386": targets[4]} {
		t.Run(cpu, func(t *testing.T) {
			t.Parallel()
			file, _ := exported(t, fixture.Go(t, goStack, "linux", cpu, "-ldflags=-s -w"), names...)
			if strings.Contains(file.Source, "rea: lost value") {
				t.Errorf("a value is lost in\n%s", file.Source)
			}
			flags := append([]string{fixture.Write(t, "driver.c", driver)}, rebuild...)
			if got := c.output(t, fixture.Write(t, "unit.c", file.Source), flags...); got != want {
				t.Errorf("printed\n%s\nwant\n%s", got, want)
			}
		})
	}
}
