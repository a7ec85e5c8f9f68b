package assembly

import (
	"testing"

	"rea/internal/lang/dotnet"
)

func TestAProjectionKeepsAllTheDamageThatWasFound(t *testing.T) {
	damaged := func(sha256 string, issues int) Origin {
		return Origin{Artifact: Artifact{SHA256: sha256}, Coverage: Coverage{"partial", make([]dotnet.Issue, issues)}}
	}
	facts := Facts{Members: &Members{Origin: damaged("a", 2)}, Boundaries: &Boundaries{Origin: damaged("a", 1)}}
	facts.Boundaries.Imports = []PInvoke{{MemberToken: dotnet.MethodDef.Token(1), Name: "crc32", Scope: "z"}}
	p, err := Project(facts, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Coverage.Issues) != 2 || p.Summary["managed-pinvoke-import"] != 1 || p.Summary["native-library"] != 1 {
		t.Errorf("coverage %+v, nodes %v", p.Coverage, p.Summary)
	}
	facts.Boundaries.Origin = damaged("b", 0)
	if _, err := Project(facts, nil); err == nil {
		t.Error("facts about two files were joined")
	}
}
