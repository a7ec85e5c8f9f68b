package evidence

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
)

// ErrSingleRecord says that what was offered as a bundle is one record.
var ErrSingleRecord = errors.New("it is a single record, not a bundle")

func tampered(format string, args ...any) *fault.Error {
	return fault.New(fault.EvidenceMismatch, format, args...).Try("Use the bundle exactly as it was exported, or export it again. Nothing was imported.")
}

// ReadBundle reads the next value of d as a bundle, checks all of it, and returns
// it as a ledger of its own, which the caller closes.
func ReadBundle(ctx context.Context, d *jsontext.Decoder) (*Ledger, error) {
	r := &bundleReader{Decoder: d, ledger: &Ledger{}, members: map[string]jsontext.Value{}}
	err := r.read(ctx)
	if err == nil {
		err = r.verify(ctx)
	}
	if _, malformed := errors.AsType[*jsontext.SyntacticError](err); malformed {
		err = tampered("it is not whole, valid JSON: %v", err)
	}
	if err != nil {
		return nil, errors.Join(err, r.ledger.Close())
	}
	return r.ledger, nil
}

type bundleReader struct {
	*jsontext.Decoder
	ledger  *Ledger
	members map[string]jsontext.Value
	// refused is the first fault in a record. A wrong format explains it better, and may come later.
	refused error
}

func (r *bundleReader) read(ctx context.Context) error {
	if open, err := r.ReadToken(); err != nil || open.Kind() != '{' {
		return tampered("it does not hold a JSON object")
	}
	for r.PeekKind() != '}' {
		token, err := r.ReadToken()
		if err != nil {
			return err
		}
		name, value := token.String(), jsontext.Value("[]")
		if name == "records" && r.PeekKind() == '[' {
			err = r.records(ctx)
		} else {
			value, err = r.ReadValue()
		}
		if err != nil {
			return err
		}
		r.members[name] = value.Clone()
	}
	_, err := r.ReadToken()
	return err
}

func (r *bundleReader) records(ctx context.Context) error {
	if _, err := r.ReadToken(); err != nil {
		return err
	}
	for i := 0; r.PeekKind() != ']'; i++ {
		data, err := r.ReadValue()
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if r.refused != nil {
			continue
		}
		record, data, err := authenticate(data)
		if err != nil {
			r.refused = tampered("records[%d]: %v", i, err)
		} else if _, repeated := r.ledger.records[record.ID]; repeated {
			r.refused = tampered("it holds %s twice", record.ID)
		} else if err := r.ledger.commit([]entry{entryOf(record, data)}, nil); err != nil {
			return err
		}
	}
	_, err := r.ReadToken()
	return err
}

func (r *bundleReader) verify(ctx context.Context) error {
	var format float64
	if r.members["evidence_id"] != nil {
		return ErrSingleRecord
	}
	if marker := r.members["evidence_format"]; json.Unmarshal(marker, &format) != nil || format != Format {
		return tampered("its evidence_format is %.20s, and this release reads %d", cmp.Or(string(marker), "missing"), Format).
			Try("Export the bundle with this release, or repeat the calls that made its records.")
	}
	want := slices.Sorted(slices.Values(append([]string{"evidence_format", "records", "unknowns"}, manifestNames...)))
	if have := slices.Sorted(maps.Keys(r.members)); !slices.Equal(have, want) || r.members["records"].Kind() != '[' {
		return tampered("its members are %.200v, not %v", have, want)
	}
	if r.refused != nil {
		return r.refused
	}
	rebuilt, err := r.ledger.bundle().manifests(ctx)
	if err != nil {
		return err
	}
	for _, name := range manifestNames {
		if given := r.members[name]; given.Canonicalize() != nil || !bytes.Equal(given, rebuilt[name]) {
			return tampered("its list of %s does not match its records", name)
		}
	}
	return r.unknowns()
}

// unknowns checks each chain of revisions, and then what they cite.
func (r *bundleReader) unknowns() error {
	var revisions []jsontext.Value
	if err := json.Unmarshal(r.members["unknowns"], &revisions); err != nil {
		return tampered("its unknowns are not a list")
	}
	l := r.ledger
	for i, data := range revisions {
		u := &Unknown{}
		if err := json.Unmarshal(data, u, json.RejectUnknownMembers(true)); err != nil {
			return tampered("unknowns[%d]: %v", i, err)
		}
		if err := u.seal(); err != nil {
			return err
		}
		if sealed, err := Canonical(u); err != nil || data.Canonicalize() != nil || !bytes.Equal(sealed, data) {
			return tampered("unknowns[%d] was changed: it does not hash to its ID and digest", i)
		}
		if !u.follows(l.head(u.ID)) {
			return tampered("the history of %s is broken at revision %d", u.ID, u.Revision)
		}
		l.apply(nil, []*Unknown{u})
	}
	heads := l.heads()
	for _, u := range l.bundle().Revisions {
		if err := l.supports(u, heads, ""); err != nil {
			return tampered("%s, revision %d: %v", u.ID, u.Revision, err)
		}
	}
	if err := acyclic(heads, slices.Sorted(maps.Keys(heads))...); err != nil {
		return tampered("%v", err)
	}
	return nil
}

func (u *Unknown) follows(before *Unknown) bool {
	if before == nil {
		return u.Revision == 1 && u.Previous == nil
	}
	return u.Revision == before.Revision+1 && u.Previous != nil && *u.Previous == before.Digest
}

// Merge adds all that other holds, or nothing, and returns how many records and revisions were new.
func (l *Ledger) Merge(other *Ledger) (records, revisions int, err error) {
	err = other.View(func(b *Bundle) error {
		done, err := l.change()
		if err != nil {
			return err
		}
		defer done()
		var added []*Unknown
		heads := l.heads()
		for _, u := range b.Revisions {
			if held := l.unknowns[u.ID]; u.Revision > len(held) {
				added, heads[u.ID] = append(added, u), u
			} else if held[u.Revision-1].Digest != u.Digest {
				return tampered("the bundle and this session have different histories of %s from revision %d on", u.ID, u.Revision).
					Try("Import it into a fresh session, or see both histories with compare_bundles. Nothing was imported.")
			}
		}
		if err := acyclic(heads, slices.Sorted(maps.Keys(heads))...); err != nil {
			return err
		}
		before := len(l.records)
		if err := l.commit(b.records, added); err != nil {
			return err
		}
		records, revisions = len(l.records)-before, len(added)
		return nil
	})
	return records, revisions, err
}
