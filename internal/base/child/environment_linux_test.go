package child

import (
	"os"
	"testing"
)

func TestNoChildInheritsTheServersToken(t *testing.T) {
	t.Setenv(tokenVariable, "ours")
	for want, environments := range map[string][][]string{"unset\n": {nil, os.Environ()}, "theirs\n": {append(os.Environ(), tokenVariable+"=theirs")}} {
		for _, environment := range environments {
			out, err := Run(t.Context(), Spec{Path: "/bin/sh", Args: []string{"-c", "echo ${" + tokenVariable + "-unset}"}, Env: environment}, 100)
			if err != nil || string(out.Stdout) != want {
				t.Errorf("got %q, want %q: %v", out.Stdout, want, err)
			}
		}
	}
}
