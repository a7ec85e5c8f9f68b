package ssa

import (
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func TestEachPassFindsWhatItNeeds(t *testing.T) {
	given, spoiledBy := map[fact]bool{}, map[fact]string{}
	for _, pass := range Passes {
		for _, need := range pass.needs {
			if !given[need] {
				t.Errorf("%s needs that %s, which no earlier pass gives", pass.Name, need)
			} else if spoiledBy[need] != "" {
				t.Errorf("%s needs that %s, which %s has spoiled", pass.Name, need, spoiledBy[need])
			}
		}
		if len(pass.gives) == 0 {
			t.Errorf("%s does not say what it gives", pass.Name)
		}
		for _, spoiled := range pass.spoils {
			spoiledBy[spoiled] = pass.Name
		}
		for _, gift := range pass.gives {
			given[gift] = true
			delete(spoiledBy, gift)
		}
	}
}

func TestEachPassIsNamedForItsMethod(t *testing.T) {
	for _, pass := range Passes {
		method := runtime.FuncForPC(reflect.ValueOf(pass.Run).Pointer()).Name()
		if !strings.HasSuffix(method, "(*Func)."+pass.Name) {
			t.Errorf("the pass %s runs %s", pass.Name, method)
		}
	}
}
