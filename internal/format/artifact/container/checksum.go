package container

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"strings"
)

// A Checksum is a digest that a container declares. The zero value declares nothing.
type Checksum struct {
	Algorithm string `json:"algorithm"`
	Value     string `json:"value"` // in lower-case hex
}

// A Mismatch is a declared checksum that the bytes contradict.
type Mismatch struct{ Algorithm, Declared, Observed string }

// CRC32 returns a declared CRC-32.
func CRC32(value int) Checksum { return Checksum{"crc32", hex32(uint32(value))} }

func hex32(value uint32) string {
	return hex.EncodeToString(binary.BigEndian.AppendUint32(make([]byte, 0, 4), value))
}

// Check returns the contradiction between c and data. An algorithm that it lacks gives none.
func (c Checksum) Check(data []byte) *Mismatch {
	var h hash.Hash
	switch c.Algorithm {
	case "crc32":
		return c.against(hex32(crc32.ChecksumIEEE(data)))
	case "dfu-crc32":
		return c.against(hex32(^crc32.ChecksumIEEE(data)))
	case "md5":
		h = md5.New()
	case "sha1":
		h = sha1.New()
	case "sha256":
		h = sha256.New()
	case "sha384":
		h = sha512.New384()
	case "sha512":
		h = sha512.New()
	default:
		return nil
	}
	h.Write(data)
	return c.against(hex.EncodeToString(h.Sum(nil)))
}

func (c Checksum) against(observed string) *Mismatch {
	if strings.EqualFold(c.Value, observed) {
		return nil
	}
	return &Mismatch{c.Algorithm, c.Value, observed}
}
