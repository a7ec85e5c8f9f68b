package tools

import (
	"context"
	"fmt"
	"runtime/metrics"
	"testing"
	"time"

	"rea/internal/base/fault"
	"rea/internal/fixture"
	"rea/internal/tool"
)

// allocated stands for the work done so far. Unlike time, it does not depend on the machine or its load.
func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// cancelAfter makes a call, cancels it once it has done that much work, and returns the work done afterwards.
func cancelAfter(t *testing.T, work uint64, d *tool.Dispatcher, name, arguments string) uint64 {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	start, ended := allocated(), make(chan error, 1)
	go func() {
		_, err := call(ctx, d, name, "%s", arguments)
		ended <- err
	}()
	for allocated()-start < work && len(ended) == 0 {
		time.Sleep(time.Millisecond)
	}
	cancel()
	atCancel := allocated()
	// On a busy machine the call may end before it is cancelled, which leaves no work to stop.
	if err := <-ended; err != nil && fault.From(err).Code != fault.Cancelled {
		t.Fatalf("%s: %v", name, err)
	}
	return allocated() - atCancel
}

func TestCancelledAnalysisStopsWorking(t *testing.T) {
	path := fixture.Need(t, "/usr/lib/x86_64-linux-gnu/libsqlite3.so.0")
	cancelled, whole := dispatcher(t), dispatcher(t)
	for _, d := range []*tool.Dispatcher{cancelled, whole} {
		if _, err := call(t.Context(), d, "open_binary", `{"path":%q}`, path); err != nil {
			t.Fatal(err)
		}
	}
	for _, phase := range []struct{ name, arguments string }{
		{"binary_overview", `{}`},
		{"procedure_pseudo_code", `{"procedure":"sqlite3_step"}`},
		{"search_code", `{"pattern":"never written","timeout_ms":600000}`},
	} {
		start := allocated()
		want, err := call(t.Context(), whole, phase.name, "%s", phase.arguments)
		if err != nil {
			t.Fatal(err)
		}
		work := allocated() - start
		if after := cancelAfter(t, work/8, cancelled, phase.name, phase.arguments); after > work/2 {
			t.Errorf("%s did %d%% of its work after it was cancelled", phase.name, 100*after/work)
		}
		if got, err := call(t.Context(), cancelled, phase.name, "%s", phase.arguments); err != nil || got != want {
			t.Errorf("%s answers differently after a cancelled call: %v", phase.name, err)
		}
	}
}

func TestCancellingStopsWorkOnPackagesAndAssemblies(t *testing.T) {
	directory := t.TempDir()
	fixture.Shell(t, directory, "seq 8000000 | gzip -1 >numbers.gz", "gzip")
	for _, c := range []struct{ name, arguments, path string }{
		{"locate_feature", `{"path":%q,"query":"airplane"}`, fixture.Need(t, "/usr/share/android-framework-res/framework-res.apk")},
		{"list_artifact", `{"path":%q}`, directory + "/numbers.gz"},
		{"inspect_managed_members", `{"path":%q}`, fixture.Need(t, "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll")},
	} {
		arguments, start := fmt.Sprintf(c.arguments, c.path), allocated()
		if _, err := call(t.Context(), dispatcher(t), c.name, "%s", arguments); err != nil {
			t.Fatal(err)
		}
		work := allocated() - start
		after := cancelAfter(t, work/8, dispatcher(t), c.name, arguments)
		if after > work/2 {
			t.Errorf("%s did %d%% of its work after it was cancelled", c.name, 100*after/work)
		}
	}
}
