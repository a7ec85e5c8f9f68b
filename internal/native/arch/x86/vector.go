package x86

func (l *lifter) liftVector() { l.unknown = true }

func (l *lifter) liftX87() { l.unknown = true }
