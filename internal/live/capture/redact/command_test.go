package redact

import (
	"strings"
	"testing"
)

func TestAPasswordOptionIsKnownWhereverItsProgramIsNamed(t *testing.T) {
	// Arguments are set apart by commas.
	for _, line := range []string{
		"timeout,5,zip,-P,¤,a.zip",
		"sudo,/usr/bin/mysql,-p¤,main",
		"sshpass,-p,¤,ssh,-p,2222,host",
		"keytool,-list,-storepass,¤",
		"sh,-c,cd /tmp && zip -P ¤ a.zip b; ssh -P tag host",
		"bash,-lc,redis-cli -a '¤' ping",
		`sh,-c,zip -P "$WORD" a.zip; mkdir -p made`,
		"docker,run,--name,mysql,-p,3306:3306,image",
	} {
		words := strings.Split(strings.ReplaceAll(line, "¤", "walrus"), ",")
		shown := append(words[:1:1], New(false).Arguments(words[0], words[1:])...)
		if got := Unseal(strings.Join(shown, ",")); got != strings.ReplaceAll(line, "¤", Unsealed) {
			t.Errorf("got  %s\nwant %s", got, line)
		}
	}
}
