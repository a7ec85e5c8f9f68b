package program

import (
	"reflect"
	"testing"
)

// pointerIn returns the path of a field through which a row could point elsewhere, or "".
func pointerIn(row reflect.Type, path string) string {
	switch kind := row.Kind(); {
	case kind == reflect.Struct:
		for field := range row.Fields() {
			if found := pointerIn(field.Type, path+"."+field.Name); found != "" {
				return found
			}
		}
		return ""
	case kind == reflect.Array:
		return pointerIn(row.Elem(), path)
	case kind >= reflect.Bool && kind <= reflect.Uint64:
		return ""
	}
	return path
}

func TestTablesHoldNoPointers(t *testing.T) {
	var check func(table reflect.Type, path string)
	check = func(table reflect.Type, path string) {
		switch table.Kind() {
		case reflect.Struct:
			for field := range table.Fields() {
				check(field.Type, path+"."+field.Name)
			}
			return
		case reflect.String:
			return
		case reflect.Slice:
			table = table.Elem()
		}
		if found := pointerIn(table, path); found != "" {
			t.Errorf("%s holds a pointer", found)
		}
	}
	check(reflect.TypeFor[tables](), "tables")
	if pointerIn(reflect.TypeFor[Name](), "Name") != "Name.Name" {
		t.Error("the check misses the pointer in a string")
	}
}
