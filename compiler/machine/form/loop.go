package form

import "github.com/thus-lang/thus/lang/value"

// Body makes the condition or step for one item, which is pinned. It may be
// called more often than its results are used.
type Body func(item Form) Form

// Each is All of the body over the items of a collection, which the body must
// not be able to change.
func (b *Builder) Each(collection Form, body Body) Form {
	switch f := collection.(type) {
	case constant:
		if items, ok := f.value.(value.Sequence); ok {
			return b.eachKnown(items, body)
		}
	case *tuple:
		parts, steps := b.PinAll(f.parts, false)
		if all := b.unroll(len(parts), func(i int) Form { return body(parts[i]) }); all != nil {
			return After(steps, all)
		}
	case *interval:
		return b.eachInteger(asInteger(f.first), asInteger(f.last), body)
	case *cases:
		if all := b.eachByCase(f, body); all != nil {
			return all
		}
	case failed:
		return f
	}
	return b.eachBoxed(Box(collection), body)
}

// budget tells when a loop has cost too much to unroll, or looks set to.
type budget struct {
	*Builder
	start, parts int
}

func (b budget) spent(done int) bool {
	work := b.Work - b.start
	return b.Work > maxTotalWork || work > maxLoopWork || done >= unrollSample && work/done*b.parts > 4*maxLoopWork
}

// unroll is All of n parts, or nil if they are too large.
func (b *Builder) unroll(n int, part func(i int) Form) Form {
	if n > maxUnrolled {
		return nil
	}
	budget := budget{b, b.Work, n}
	var parts []Form
	for i := range n {
		if budget.spent(i) {
			return nil
		}
		b.Work++
		if parts = append(parts, part(i)); IsBool(parts[i], false) {
			break
		}
	}
	return b.All(parts...)
}

func (b *Builder) unrollKnown(items value.Sequence, body Body) Form {
	return b.unroll(items.Len(), func(i int) Form { return body(constant{items.At(i)}) })
}

func (b *Builder) eachKnown(items value.Sequence, body Body) Form {
	if items.Len() == 0 {
		return Bool(true)
	}
	if all := b.unrollKnown(items, body); all != nil {
		return all
	}
	last := int64(items.Len() - 1)
	return b.eachInteger(fixedInteger(0), fixedInteger(last), func(place Form) Form {
		var item Form
		if set := b.setOf(constant{items}); set != nil {
			item = b.Item(set, place)
		} else {
			item = b.Index(constant{items}, b.Operate(value.Add, place, constant{value.Int(1)}))
		}
		item, steps := b.Pin(item, false)
		return After(steps, Condition(body(item)))
	})
}

func (b *Builder) eachInteger(first, last *integer, body Body) Form {
	register, low := newRegister(), first.low
	run, word := Holds(body(b.counter(register, low, max(low, last.high)))), register.word
	return Step(func() bool {
		from, to := ends(first, last)
		for k := from; from <= k && k <= to; k++ {
			b.Tick()
			if *word = uint64(k - low); !run() {
				return false
			}
		}
		return true
	})
}

// eachByCase runs over one of several known collections: each by its own
// unrolled loop if they are small, else all by one loop over codes for their items.
func (b *Builder) eachByCase(f *cases, body Body) Form {
	collections, total := make([]value.Sequence, len(f.values)), 0
	for i, v := range f.values {
		if collections[i], _ = v.(value.Sequence); collections[i] != nil {
			total += min(collections[i].Len(), maxTable)
		}
	}
	if total <= 4*maxUnrolled {
		if all := b.unrollByCase(f.by, collections, body); all != nil {
			return all
		}
	}
	if total >= maxTable {
		return nil
	}
	b.Work += total / entriesPerWork
	return b.eachCode(f.by, collections, body)
}

func (b *Builder) unrollByCase(by *integer, collections []value.Sequence, body Body) Form {
	budget := budget{b, b.Work, len(collections)}
	loops := make([]Form, len(collections))
	for i, items := range collections {
		if loops[i] = (failed{}); items != nil {
			loops[i] = b.unrollKnown(items, body)
		}
		if loops[i] == nil || budget.spent(i+1) {
			return nil
		}
	}
	return b.Pick(by, loops)
}

func (b *Builder) eachCode(by *integer, collections []value.Sequence, body Body) Form {
	codeOf, codes := map[string]uint64{}, make([][]uint64, len(collections))
	var distinct []value.Value
	for i, items := range collections {
		for k := 0; items != nil && k < items.Len(); k++ {
			// Items go by their text, which tells 1 from 1.0, and by identity where texts can agree.
			item := items.At(k)
			code, seen := codeOf[item.String()]
			if !seen || !value.Same(distinct[code], item) {
				code, distinct = uint64(len(distinct)), append(distinct, item)
				codeOf[item.String()] = code
			}
			codes[i] = append(codes[i], code)
		}
	}
	if len(distinct) == 0 {
		return nil
	}
	register := newRegister()
	run, word := Holds(body(&cases{inCell(register, 0, int64(len(distinct)-1)), newTable(distinct)})), register.word
	return Step(func() bool {
		i := by.get()
		if collections[i] == nil {
			Bail()
		}
		for _, code := range codes[i] {
			b.Tick()
			if *word = code; !run() {
				return false
			}
		}
		return true
	})
}

func (b *Builder) eachBoxed(collection func() value.Value, body Body) Form {
	var item value.Value
	run := Holds(body(&boxed{func() value.Value { return item }}))
	return Step(func() bool {
		items, ok := collection().(value.Sequence)
		if !ok {
			Bail()
		}
		for i := range items.Len() {
			b.Tick()
			if item = items.At(i); !run() {
				return false
			}
		}
		return true
	})
}
