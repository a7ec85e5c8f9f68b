package behavior

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// judge compares two runs. Its difference is the first respect in which they disagree.
func judge(ctx context.Context, a, b run) (t trial) {
	aspects := [][3]string{{"how it ends", ending(a.Emulation), ending(b.Emulation)}}
	for i := range min(len(a.Buffers), len(b.Buffers)) {
		if x, y := a.Buffers[i].Bytes, b.Buffers[i].Bytes; !bytes.Equal(x, y) {
			argument := fmt.Sprint("argument ", a.Buffers[i].Argument+1)
			aspects = append(aspects, [3]string{argument, fromFirstDifference(x, y), fromFirstDifference(y, x)})
		}
	}
	aspects = append(aspects,
		[3]string{"its output", strconv.Quote(string(a.Output)), strconv.Quote(string(b.Output))},
		[3]string{"errno", fmt.Sprint(a.Errno), fmt.Sprint(b.Errno)})
	x, y, reordered := globals(a, b)
	aspects = append(aspects, [3]string{"global data", x, y})
	// The result comes last, since what seems one may only be left over in its register.
	x, y, narrow := results(ctx, a, b)
	if x == y {
		x, y = furtherResults(a, b)
	}
	for _, aspect := range append(aspects, [3]string{resultAspect, x, y}) {
		if aspect[1] != aspect[2] {
			return differs(aspect[0], aspect[1], aspect[2])
		}
	}
	if narrow {
		return undecided("the original's result has more bits than the rebuild returns")
	}
	if reordered {
		return undecided("the same bytes went to global data in another order; " +
			"name the original's variables as the rebuild does")
	}
	return trial{}
}

func ending(e *analysis.Emulation) string {
	if e.Stop == nil {
		return "it returns"
	}
	return strings.TrimSuffix(e.Stop.Reason+", "+e.Stop.Detail, ", ")
}

func fromFirstDifference(data, other []byte) string {
	at := 0
	for at < min(len(data), len(other)) && data[at] == other[at] {
		at++
	}
	return fmt.Sprintf("%x at offset %d", data[at:min(at+16, len(data))], at)
}

// ends reports whether a run stopped because the program chose to end.
func ends(s *analysis.Stop) bool { return s.Reason == "exited" || s.Reason == "aborted" }

// faults reports whether a run stopped where a real CPU would have too.
func faults(s *analysis.Stop) bool {
	return s.Memory != nil && !strings.HasSuffix(s.Detail, "has no model") || s.Reason == "divide_error" || s.Reason == "trap"
}
