package match

import (
	"reflect"
	"testing"
)

func TestFilesArePairedAcrossReleases(t *testing.T) {
	before := Tree{
		"app-1.2/README": "same", "app-1.2/main.3f2a91bc.js": "old code", "app-1.2/lib/libz.so.1.2": "old z",
		"app-1.2/logo.png": "picture", "app-1.2/gone": "gone", "app-1.2/a/empty": "", "app-1.2/b/empty": "",
	}
	after := Tree{
		"app-1.3/README": "same", "app-1.3/main.77d0c1ea.js": "new code", "app-1.3/lib/libz.so.1.3": "new z",
		"app-1.3/icons/logo.png": "picture", "app-1.3/c/empty": "",
	}
	want := FilePairs{
		Unchanged: 1,
		Changed: map[string]string{
			"app-1.3/main.77d0c1ea.js": "app-1.2/main.3f2a91bc.js", "app-1.3/lib/libz.so.1.3": "app-1.2/lib/libz.so.1.2",
		},
		Moved: []Move{{"app-1.2/logo.png", "app-1.3/icons/logo.png"}},
		// Either of two empty files could have moved, so neither is said to have.
		Added: []string{"app-1.3/c/empty"}, Removed: []string{"app-1.2/a/empty", "app-1.2/b/empty", "app-1.2/gone"},
	}
	if got := Files(before, after); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
