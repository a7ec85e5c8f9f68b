package arm64

func (l *lifter) vectorGroup() { l.unknown = true }
