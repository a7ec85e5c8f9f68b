package archive

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"sync"

	"github.com/bodgit/sevenzip"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const sevenZipMagic = "7z\xbc\xaf\x27\x1c"

// SevenZip reads 7z archives.
var SevenZip = container.Format{
	Name: "7z", List: listSevenZip, Magic: sevenZipMagic,
	Match:  func(data binread.View) bool { return data.Is(0, sevenZipMagic) },
	Extent: func(in container.Input) int { return 32 + in.Data.LE64(12) + in.Data.LE64(20) },
}

func listSevenZip(in container.Input, out *container.Listing) error {
	// The library allocates by the counts in the header before it checks the header's CRC.
	header := in.Data.Slice(32+in.Data.LE64(12), in.Data.LE64(20))
	if header == nil || int(crc32.ChecksumIEEE(header)) != in.Data.LE32(28) {
		return errors.New("its header is damaged or cut short")
	}
	r, err := sevenzip.NewReader(bytes.NewReader(in.Data), int64(len(in.Data)))
	if err != nil {
		return sevenZipError(err)
	}
	out.End = 32 + in.Data.LE64(12) + len(header)
	// Files share solid streams, which can only be decoded from the start, so each is decoded whole, once.
	streams := map[int][]*sevenzip.File{}
	decoders := map[int]func() []decoded{}
	for _, f := range r.File {
		e := container.Bytes(f.Name, nil)
		switch mode := f.Mode(); {
		case mode.IsDir():
			e.Kind = container.Directory
		case mode&fs.ModeSymlink != 0:
			e.Kind = container.Symlink
		default:
			e.Executable = mode&0o111 != 0
		}
		if e.Size = int(f.UncompressedSize); e.Size != 0 {
			index := len(streams[f.Stream])
			if streams[f.Stream] = append(streams[f.Stream], f); index == 0 {
				decoders[f.Stream] = sync.OnceValue(func() []decoded { return decodeSolid(streams[f.Stream], in.Budget) })
			}
			e.Lazily(func() ([]byte, error) {
				d := decoders[f.Stream]()[index]
				return d.data, d.err
			})
			if f.CRC32 != 0 {
				e.Checksum = container.CRC32(int(f.CRC32))
			}
		}
		if !out.Add(e) {
			break
		}
	}
	return nil
}

type decoded struct {
	data []byte
	err  error
}

func decodeSolid(files []*sevenzip.File, budget *container.Budget) []decoded {
	all := make([]decoded, len(files))
	var err error
	for i, f := range files {
		if err == nil {
			err = budget.Spend(int(f.UncompressedSize))
		}
		if err == nil {
			e := container.Entry{Info: container.Info{Size: int(f.UncompressedSize)}, Open: func() (io.Reader, error) { return f.Open() }}
			all[i].data, err = e.Read(budget, nil)
		}
		all[i].err = sevenZipError(err)
	}
	return all
}

func sevenZipError(err error) error {
	if cause, ok := errors.AsType[*sevenzip.ReadError](err); ok && cause.Encrypted {
		return fmt.Errorf("it is encrypted: %w", err)
	}
	return container.Explain(err)
}
