package signature

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/fixture"
)

func streamedCMS(t testing.TB) string {
	return fixture.Shell(t, t.TempDir(), `issue() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$1" -keyout $1.key -out $1 "${@:2}"; }
		issue Root; issue Developer -CA Root -CAkey Root.key
		echo code | openssl cms -sign -signer Developer -inkey Developer.key -certfile Root -stream -nodetach -outform DER`, "openssl")
}

func TestCertificatesComeFromAStreamedCMSInOrder(t *testing.T) {
	var s Signature
	if s.readCMS([]byte(streamedCMS(t))); fmt.Sprint(s.Authorities) != "[Developer Root]" || s.SigningTime == nil || s.Timestamp != nil {
		t.Errorf("%+v", s)
	}
}

func requirements() (set []byte) {
	for _, word := range []any{
		0xfade0c01, 0, 1, 3, 20, 0xfade0c00, 0, 1,
		6, 2, 3, "a.b\x00", 6, 15, 7, 14, 1, 3, "\x2a\x86\x48\x00", 0, 11, 0, 10, "subject.OU\x00\x00", 1, 4, "TEAM",
	} {
		if n, ok := word.(int); ok {
			set = binary.BigEndian.AppendUint32(set, uint32(n))
		} else {
			set = fmt.Append(set, word)
		}
	}
	return set
}

func TestARequirementIsSpelledAsCodesignDoes(t *testing.T) {
	const want = `identifier "a.b" and anchor apple generic and (certificate 1[field.1.2.840] /* exists */ or certificate leaf[subject.OU] = "TEAM")`
	if got := *designatedRequirement(requirements()); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzCMSAndRequirements(f *testing.F) {
	f.Add([]byte(streamedCMS(f)))
	f.Add(requirements())
	f.Fuzz(func(t *testing.T, data []byte) {
		fixture.Frugal(t)
		new(Signature).readCMS(data)
		designatedRequirement(data)
	})
}

func TestEntitlementsThatWereAddedOrRemovedAreAltered(t *testing.T) {
	entitlements := []byte("\xfa\xde\x71\x71\x00\x00\x00\x08")
	sum := sha256.Sum256(entitlements)
	directory := func(slots int, first []byte) []byte {
		const header, size = 64, sha256.Size
		data := make([]byte, header+slots*size)
		binary.BigEndian.PutUint32(data[16:], uint32(len(data)))
		binary.BigEndian.PutUint32(data[24:], uint32(slots))
		data[36], data[37] = size, 2
		copy(data[header:], first)
		return data
	}
	for i, x := range []struct {
		directory, blob []byte
		match           bool
	}{
		{directory(entitlementsSlot, sum[:]), entitlements, true}, {directory(entitlementsSlot, nil), nil, true},
		{directory(entitlementsSlot, sum[:]), nil, false}, {directory(entitlementsSlot, nil), entitlements, false}, {directory(0, nil), entitlements, false},
	} {
		var s Signature
		s.verify(x.directory, map[int]binread.View{entitlementsSlot: x.blob}, nil)
		if *s.HashesMatch != x.match {
			t.Errorf("case %d: %+v", i, s)
		}
	}
}
