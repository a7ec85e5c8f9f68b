// Package nib reads the object graphs that Cocoa archives, and the interfaces in compiled nibs.
package nib

import (
	"errors"
	"fmt"
	"math"

	"rea/internal/base/binread"
	"rea/internal/format/apple/plist"
)

// An Archive is a table of objects, which refer to one another by plist.UID.
type Archive struct {
	Archiver string
	Top      plist.Dict
	Objects  []Object
}

// An Object is an instance of a class, or else a plain Value.
type Object struct {
	Class  string
	Fields plist.Dict
	Value  any
}

// itemsKey holds a collection's members, in both forms of archive.
const itemsKey = "NS.objects"

// Parse reads an NSKeyedArchiver property list or a NIBArchive.
func Parse(data binread.View) (*Archive, error) {
	if data.Is(0, "NIBArchive") {
		return parseNIBArchive(data)
	}
	root, _, err := plist.Parse(data)
	if err != nil {
		return nil, err
	}
	objects := plist.Get[[]any](root, "$objects")
	a := &Archive{Archiver: plist.Get[string](root, "$archiver"), Top: plist.Get[plist.Dict](root, "$top")}
	if objects == nil || a.Top == nil {
		return nil, errors.New("it is a property list, but not a keyed archive")
	}
	for _, value := range objects {
		fields, _ := value.(plist.Dict)
		if class, ok := fields["$class"].(plist.UID); ok && class < plist.UID(len(objects)) {
			delete(fields, "$class")
			a.Objects = append(a.Objects, Object{Class: plist.Get[string](objects[class], "$classname"), Fields: fields})
		} else if value == "$null" {
			a.Objects = append(a.Objects, Object{})
		} else {
			a.Objects = append(a.Objects, Object{Value: value})
		}
	}
	return a, nil
}

// varint reads groups of seven bits, of which the last is marked.
func varint(r *binread.Reader) (n uint64) {
	for shift := 0; shift < 35; shift += 7 {
		b := r.U8()
		if n |= uint64(b&0x7f) << shift; b&0x80 != 0 {
			break
		}
	}
	return n
}

type keyed struct {
	key   string
	value any
}

func parseNIBArchive(data binread.View) (*Archive, error) {
	const objects, keys, values, classes = 0, 1, 2, 3
	var damage error
	table := func(index int, row func(r *binread.Reader)) {
		r := binread.At(data, uint64(data.LE32(22+8*index)))
		for n := data.LE32(18 + 8*index); n > 0 && damage == nil; n-- {
			if row(&r); r.Failed() {
				damage = errors.New("it is cut short")
			}
		}
	}
	pick := func(names []string, i uint64) string {
		if i < uint64(len(names)) {
			return names[i]
		}
		damage = errors.New("it names a key or a class that it lacks")
		return ""
	}
	var keyNames, classNames []string
	var all []keyed
	table(keys, func(r *binread.Reader) { keyNames = append(keyNames, string(r.Bytes(varint(r)))) })
	table(classes, func(r *binread.Reader) {
		length := varint(r)
		r.Skip(4 * varint(r))
		classNames = append(classNames, binread.CString(r.Bytes(length)))
	})
	table(values, func(r *binread.Reader) {
		v := keyed{key: pick(keyNames, varint(r))}
		switch kind := r.U8(); kind {
		case 0, 1, 2, 3:
			v.value = r.Int(1 << kind)
		case 4, 5:
			v.value = kind == 5
		case 6:
			v.value = float64(math.Float32frombits(r.U32()))
		case 7:
			v.value = math.Float64frombits(r.U64())
		case 8:
			v.value = r.Bytes(varint(r))
		case 9:
		case 10:
			v.value = plist.UID(r.U32())
		default:
			damage = fmt.Errorf("it has a value of type %d, which is not known", kind)
		}
		all = append(all, v)
	})
	a, room := &Archive{Archiver: "NIBArchive", Top: plist.Dict{"root": plist.UID(0)}}, uint64(4*len(all))
	table(objects, func(r *binread.Reader) {
		o := Object{Class: pick(classNames, varint(r)), Fields: plist.Dict{}}
		first, count := varint(r), varint(r)
		if first+count > uint64(len(all)) || count > room {
			damage = errors.New("an object has values that the archive lacks")
			return
		}
		for _, v := range all[first : first+count] {
			if v.key == "UINibEncoderEmptyKey" {
				o.Fields[itemsKey] = append(plist.Get[[]any](o.Fields, itemsKey), v.value)
			} else {
				o.Fields[v.key] = v.value
			}
		}
		if text, ok := o.Fields["NS.bytes"].([]byte); ok && (o.Class == "NSString" || o.Class == "NSMutableString") {
			o = Object{Value: string(text)}
		}
		a.Objects, room = append(a.Objects, o), room-count
	})
	return a, damage
}

// At returns the index of the object that a field's value refers to, or -1.
func (a *Archive) At(value any) int {
	if uid, ok := value.(plist.UID); ok && uid < plist.UID(len(a.Objects)) && (a.Objects[uid].Class != "" || a.Objects[uid].Value != nil) {
		return int(uid)
	}
	return -1
}

// Text returns the first string among an object's fields, looking through the objects that wrap one.
func (a *Archive) Text(object int, keys ...string) string {
	for _, key := range keys {
		value := a.Objects[object].Fields[key]
		for depth := 0; depth < 4 && a.At(value) >= 0; depth++ {
			o := a.Objects[a.At(value)]
			value = o.Value
			for _, inner := range []string{"NS.string", "NS.bytes", "NSDev", "NSString", "NSContents"} {
				if value == nil {
					value = o.Fields[inner]
				}
			}
		}
		switch text := value.(type) {
		case string:
			if text != "" {
				return text
			}
		case []byte:
			return string(text)
		}
	}
	return ""
}
