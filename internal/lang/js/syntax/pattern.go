package syntax

// commaFollows marks a Spread that is last in its list, but for a comma.
const commaFollows Flags = 1 << 15

// variable reads the name that a declaration gives.
func (p *parser) variable() id { return p.flag(p.identifier(), Declares) }

// binding reads a name or a pattern. Patterns are read as expressions, as they must be in an arrow function.
func (p *parser) binding() id {
	if !p.is("[") && !p.is("{") {
		return p.variable()
	}
	n := p.primary()
	p.toTarget(n, Declares)
	return n
}

// toSimpleTarget checks the operand of ++ or +=. Engines leave a call there to fail when it runs.
func (p *parser) toSimpleTarget(target id) {
	switch n := &p.nodes[target]; n.kind {
	case Identifier, Member, Index:
		n.flags |= Written
	case Call:
	default:
		fail(int(n.start), "this cannot be assigned to")
	}
}

// toTarget turns an expression into what is Written, or what Declares variables.
func (p *parser) toTarget(target id, role Flags) {
	switch n := &p.nodes[target]; {
	case (n.kind == Array || n.kind == Object) && n.flags&Parenthesized == 0:
		if n.flags&Pattern == 0 || role == Declares && n.flags&Declares == 0 {
			n.flags |= Pattern | role&Declares
			p.toElements(target, role)
		}
	case role == Written:
		p.toSimpleTarget(target)
	case n.kind == Identifier && n.flags&Parenthesized == 0:
		n.flags = Declares
	default:
		fail(int(n.start), "expected a name or a pattern")
	}
}

func (p *parser) toElements(list id, role Flags) {
	for c := p.nodes[list].first; c != 0; c = p.nodes[c].next {
		element := c
		if p.nodes[c].kind == Property {
			element = p.nodes[p.nodes[c].first].next
		}
		switch n := &p.nodes[element]; {
		case n.kind == None:
		case n.kind == Spread:
			if n.next != 0 || n.flags&commaFollows != 0 {
				fail(int(n.end), "nothing may follow a rest element")
			}
			p.toTarget(n.first, role)
		case n.kind == Assign && n.opLength == 1 && n.flags&Parenthesized == 0:
			n.flags |= Pattern
			p.toTarget(n.first, role)
		default:
			p.toTarget(element, role)
		}
	}
}
