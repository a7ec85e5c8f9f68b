package tool

// window returns which of so many rows or units an offset and a limit select. A limit of 0 is no limit.
func window(total, offset, limit int) (start, end int) {
	start = min(offset, total)
	if limit == 0 {
		return start, total
	}
	return start, start + min(limit, total-start)
}

// Window returns the rows that a tool's offset and limit ask for, and the offset of those after them, if any follow.
// A limit of 0 is no limit.
func Window[T any](all []T, offset, limit int) (rows []T, next *int) {
	start, end := window(len(all), offset, limit)
	if end < len(all) {
		next = &end
	}
	return all[start:end], next
}

// Rows is Window for a tool whose reply holds the call that continues. from gives that call's arguments.
func Rows[T, In any](call *Call, all []T, offset, limit int, from func(offset int) In) ([]T, *Next) {
	rows, next := Window(all, offset, limit)
	if next == nil {
		return rows, nil
	}
	return rows, NextCall(call.Tool.Name, from(*next))
}
