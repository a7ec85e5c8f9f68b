package signature

import (
	"bytes"
	"crypto/x509"
	"encoding/asn1"
	"slices"
	"time"

	"rea/internal/base/binread"
)

// Apple writes the outer layers of CMS with indefinite lengths, which encoding/asn1 refuses.
// The two things wanted are in DER within them, so they are found by their own encodings.
const (
	certificatesTag = 0xa0
	signingTimeOID  = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x09\x05"
	timestampOID    = "\x06\x0b\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x02\x0e"
)

func (s *Signature) readCMS(cms binread.View) {
	own, token, stamped := bytes.Cut(cms, []byte(timestampOID))
	if s.SigningTime = signingTime(own); stamped {
		s.Timestamp = signingTime(token)
	}
	var certificates []*x509.Certificate
	// The set follows a short header.
	for at := 0; at < min(len(own), 256) && certificates == nil; at++ {
		var set asn1.RawValue
		if _, err := asn1.Unmarshal(cms[at:], &set); err == nil && cms[at] == certificatesTag {
			certificates, _ = x509.ParseCertificates(set.Bytes) // a failure means that this was not the set
		}
	}
	issued := func(by, c *x509.Certificate) bool { return by != c && bytes.Equal(by.RawSubject, c.RawIssuer) }
	i := slices.IndexFunc(certificates, func(leaf *x509.Certificate) bool {
		return !slices.ContainsFunc(certificates, func(c *x509.Certificate) bool { return issued(leaf, c) })
	})
	for i >= 0 && len(s.Authorities) < len(certificates) {
		c := certificates[i]
		s.Authorities = append(s.Authorities, c.Subject.CommonName)
		i = slices.IndexFunc(certificates, func(by *x509.Certificate) bool { return issued(by, c) })
	}
	if s.Authorities == nil {
		s.note("No certificate could be read from the signature.")
	}
}

func signingTime(der []byte) *string {
	_, attribute, _ := bytes.Cut(der, []byte(signingTimeOID))
	var when time.Time
	if _, err := asn1.Unmarshal(binread.View(attribute).From(2), &when); err != nil {
		return nil
	}
	return new(when.UTC().Format(time.RFC3339))
}
