package memory

import (
	"context"
	"runtime"
	"strings"
	"testing"
	"time"

	"rea/internal/base/fault"
)

const mebibyte = 1 << 20

func limited(t *testing.T) {
	Limit(100 * mebibyte)
	t.Cleanup(func() { Limit(0) })
}

func TestWhatIsReservedCountsUntilItIsReleased(t *testing.T) {
	limited(t)
	release, err := Reserve("the first", 40*mebibyte)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Make("the second", 40*mebibyte); !Exceeded(err) || fault.From(err).Code != fault.ResourceConstraint {
		t.Errorf("got %v", err)
	}
	release()
	if _, err := Make("the second", 40*mebibyte); err != nil {
		t.Error(err)
	}
}

func TestWhatCanBeMadeAgainGoesBeforeWorkIsRefused(t *testing.T) {
	limited(t)
	cache := make([]byte, 50*mebibyte)
	defer OnPressure(func() bool {
		dropped := cache != nil
		cache = nil
		return dropped
	})()
	if _, err := Make("the work", 50*mebibyte); err != nil || cache != nil {
		t.Errorf("%v, with %d bytes cached", err, len(cache))
	}
}

func TestWorkThatOutgrowsTheBudgetIsStoppedAndTheNextRuns(t *testing.T) {
	limited(t)
	hoard := func(mebibytes int) (err error) {
		_, stop := Watch(t.Context(), "hoarding", false)
		defer stop()
		defer fault.Recover(&err)
		var held [][]byte
		for range mebibytes {
			Check()
			held = append(held, make([]byte, mebibyte))
			time.Sleep(time.Millisecond)
		}
		runtime.KeepAlive(held)
		return nil
	}
	if err := hoard(2000); !Exceeded(err) {
		t.Errorf("got %v", err)
	}
	if err := hoard(20); err != nil {
		t.Error(err)
	}
}

func TestARefusalCannotBeSwallowed(t *testing.T) {
	limited(t)
	ctx, stop := Watch(t.Context(), "the call", false)
	defer stop()
	func() {
		defer func() { _ = recover() }()
		Grow("a parser", []int64(nil), 20*mebibyte)
	}()
	if !Exceeded(context.Cause(ctx)) {
		t.Errorf("the call goes on, with %v", context.Cause(ctx))
	}
}

func TestWorkBesideTheCauseMayRetryAndARecordingGoesOn(t *testing.T) {
	limited(t)
	bystander, stopBystander := Watch(t.Context(), "a search", false)
	defer stopBystander()
	recording, stopRecording := Watch(t.Context(), "a recording", true)
	defer stopRecording()
	func() {
		defer func() { _ = recover() }()
		Need("another call's parser", 200*mebibyte)
	}()
	if e := fault.From(context.Cause(bystander)); !e.Retryable || !strings.HasPrefix(e.Message, "a search") || recording.Err() != nil {
		t.Errorf("%+v, and %v", e, recording.Err())
	}
}
