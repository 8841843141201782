package form

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

var errAbsent = errors.New("absent")

// Item is the item of a set at a place, from 0, that is known to be in it.
func (b *Builder) Item(set *value.Set, place Form) Form {
	at := func(args []value.Value) (value.Value, error) { return set.At(int(args[0].(value.Int))), nil }
	if f := b.alongOne(at, place); f != nil {
		return f
	}
	code := asInteger(place)
	first, _, isRange := set.Range()
	switch large := set.Len() > smallSet; {
	case large && isRange:
		return offset(code, first)
	case large && set.Factors() != nil:
		return b.itemOfProduct(set.Factors(), code)
	}
	f := &cases{spanning(code, set.Len()), b.tableOf(set)}
	if f.sort == Pair && set.Len() > 4*smallSet {
		return &tuple{value.KindTuple, mapForms(spread(f), func(half Form) Form { return asInteger(half) })}
	}
	return f
}

// spanning is n, with the bounds of a table's index.
func spanning(n *integer, size int) *integer {
	if n.low == 0 && n.high == int64(size-1) {
		return n
	}
	return &integer{high: int64(size - 1), get: n.get}
}

func (b *Builder) tableOf(set *value.Set) *table {
	if b.tables[set] == nil {
		items, _ := value.Items(set) // a set that is not a range or a product is within the limit
		b.tables[set] = newTable(items)
		b.tables[set].set = set
	}
	return b.tables[set]
}

func (b *Builder) itemOfProduct(factors []*value.Set, code *integer) Form {
	parts, get := make([]Form, len(factors)), code.get
	below := uint64(1)
	for k, factor := range slices.Backward(factors) {
		stride, size := below, uint64(factor.Len())
		parts[k] = b.Item(factor, &integer{high: int64(size - 1), get: func() int64 { return int64(uint64(get()) / stride % size) }})
		below *= size
	}
	return &tuple{value.KindTuple, parts}
}

// Place is where the value of f stands in a set, from 0. It bails out if nowhere.
func (b *Builder) Place(f Form, set *value.Set) Form {
	if c, ok := f.(*cases); ok && c.set == set {
		return c.by
	}
	find := func(args []value.Value) (value.Value, error) {
		if place, found := set.Find(args[0]); found {
			return value.Int(place), nil
		}
		return nil, errAbsent
	}
	if place := b.alongOne(find, f); place != nil {
		return place
	}
	if first, last, isRange := set.Range(); isRange && Is(f, Whole) {
		return placeInRange(asInteger(f), first, last)
	}
	if parts := spread(f); parts != nil && len(parts) == len(set.Factors()) {
		return b.placeInProduct(parts, set.Factors())
	}
	return placeInRange(b.search(f, set), 0, int64(set.Len()-1))
}

func placeInRange(n *integer, first, last int64) Form {
	switch get := n.get; {
	case last < first:
		return failed{}
	case first <= n.low && n.high <= last:
		return offset(n, -first)
	default:
		return &integer{high: last - first, get: func() int64 {
			k := get()
			if k < first || k > last {
				Bail()
			}
			return k - first
		}}
	}
}

func (b *Builder) placeInProduct(parts []Form, factors []*value.Set) Form {
	known, rest := knownPlace(parts, factors)
	place := Form(constant{value.Int(known)})
	for k := rest; k < len(factors); k++ {
		factor := factors[k]
		minor := b.Place(parts[k], factor)
		combine := func(args []value.Value) (value.Value, error) {
			return args[0].(value.Int)*value.Int(factor.Len()) + args[1].(value.Int), nil
		}
		if combined := b.alongOne(combine, place, minor); combined != nil {
			place = combined
		} else {
			place = mixedRadix(asInteger(place), factor.Len(), asInteger(minor))
		}
	}
	return place
}

// knownPlace is the place of the first n parts, which are constants, in the product of their factors.
func knownPlace(parts []Form, factors []*value.Set) (place, n int) {
	for ; n < len(factors) && ValueOf(parts[n]) != nil && parts[n].Sort()&Unsettled == 0; n++ {
		minor, found := factors[n].Find(ValueOf(parts[n]))
		if !found {
			break
		}
		place = place*factors[n].Len() + minor
	}
	return place, n
}

// search is the place of f in a set, or -1.
func (b *Builder) search(f Form, set *value.Set) *integer {
	place := &integer{low: -1, high: int64(set.Len() - 1)}
	if g := b.gridOf(set, f.Sort()); g != nil {
		x, y := asInteger(f).get, always[int64](0)
		if halves := spread(f); halves != nil {
			x, y = asInteger(halves[0]).get, asInteger(halves[1]).get
		}
		place.get = func() int64 { return g.find(x(), y()) }
		return place
	}
	find := func(v value.Value) int64 {
		if i, found := set.Find(v); found {
			return int64(i)
		}
		return -1
	}
	if table := b.alongAll(func(args []value.Value) (value.Value, error) { return value.Int(find(args[0])), nil }, f); table != nil {
		return asInteger(table)
	}
	get := Box(f)
	place.get = func() int64 { return find(get()) }
	return place
}

// grid finds integers, or pairs of them, in a listed set without hashing.
type grid struct {
	left, top     int64
	width, height uint64
	places        []int32 // each plus one
}

func (g *grid) find(x, y int64) int64 {
	i, k := uint64(x-g.left), uint64(y-g.top)
	if i >= g.width || k >= g.height {
		return -1
	}
	return int64(g.places[i*g.height+k]) - 1
}

// gridOf gives nil unless the set lists items of the sort that lie close together.
func (b *Builder) gridOf(set *value.Set, sort Sort) *grid {
	if _, _, isRange := set.Range(); isRange || set.Factors() != nil || sort != Whole && sort != Pair || b.tableOf(set).sort != sort {
		return nil
	}
	if g, made := b.grids[set]; made {
		return g
	}
	if t := b.tableOf(set); sort == Pair {
		b.grids[set] = newGrid(t.halves()[0].integers(), t.halves()[1].integers())
	} else {
		b.grids[set] = newGrid(t.integers(), make([]int64, set.Len()))
	}
	return b.grids[set]
}

func newGrid(xs, ys []int64) *grid {
	g := &grid{left: slices.Min(xs), top: slices.Min(ys)}
	width, height := uint64(slices.Max(xs)-g.left), uint64(slices.Max(ys)-g.top)
	if width >= maxPlaces || height >= maxPlaces || (width+1)*(height+1) > maxPlaces {
		return nil
	}
	g.width, g.height = width+1, height+1
	g.places = make([]int32, g.width*g.height)
	for i := range xs {
		g.places[uint64(xs[i]-g.left)*g.height+uint64(ys[i]-g.top)] = int32(i + 1)
	}
	return g
}

// setOf gives a constant set, or the keys of a constant map; else nil.
func (b *Builder) setOf(f Form) *value.Set {
	switch whole := ValueOf(f).(type) {
	case *value.Set:
		return whole
	case *value.Map:
		if b.keys[whole] == nil {
			b.keys[whole] = whole.Keys()
		}
		return b.keys[whole]
	}
	return nil
}

// contains is `item in whole` where there is a faster way than by boxed values, and else nil.
func (b *Builder) contains(whole, item Form) Form {
	if set := b.setOf(whole); set != nil {
		return b.inSet(set, item)
	}
	switch whole := whole.(type) {
	case *interval:
		if Is(item, Whole) {
			return between(asInteger(whole.first), asInteger(item), asInteger(whole.last))
		}
	case *tuple:
		if sort := SortOfAll(whole.parts) | item.Sort(); sort == Whole || sort == Pair {
			pinned, steps := b.PinAll(append([]Form{item}, whole.parts...), false)
			differs := mapForms(pinned[1:], func(part Form) Form { return b.Relate(value.NotEqual, pinned[0], part) })
			return After(steps, b.Not(b.All(differs...)))
		}
	}
	return nil
}

func (b *Builder) inSet(set *value.Set, item Form) Form {
	if first, last, isRange := set.Range(); isRange && Is(item, Whole) {
		return between(fixedInteger(first), asInteger(item), fixedInteger(last))
	}
	if parts := spread(item); parts != nil && len(parts) == len(set.Factors()) {
		tests := make([]Form, len(parts))
		for k, factor := range set.Factors() {
			tests[k] = b.Relate(value.In, parts[k], constant{factor})
		}
		return b.allStrictly(tests)
	}
	place := b.search(item, set).get
	return &truth{get: func() bool { return place() >= 0 }}
}

func between(first, n, last *integer) Form {
	get := n.get
	if low, high := first.low, last.low; first.fixed && last.fixed {
		return &truth{get: func() bool { k := get(); return low <= k && k <= high }}
	}
	return &truth{get: func() bool {
		low, high := ends(first, last)
		k := get()
		return low <= k && k <= high
	}}
}

// ends evaluates those of a range, which may be too large to be a set.
func ends(first, last *integer) (low, high int64) {
	if low, high = first.get(), last.get(); low <= high && uint64(high-low) >= exact {
		Bail()
	}
	return low, high
}

// Index is whole[key].
func (b *Builder) Index(whole, key Form) Form {
	look := func(args []value.Value) (value.Value, error) { return value.Lookup(args[0], args[1]) }
	if t, ok := whole.(*tuple); ok && Is(key, Whole) {
		parts, steps := b.PinAll(t.parts, false)
		return After(steps, b.Pick(b.Place(key, must(value.NewRange(1, int64(len(parts))))), parts))
	}
	if f := b.alongOne(look, whole, key); f != nil {
		return f
	}
	var keys *value.Set
	var items []value.Value
	switch known := ValueOf(whole).(type) {
	case *value.Map:
		keys, items = b.setOf(whole), known.Values()
	case value.List:
		keys, items = must(value.NewRange(1, int64(len(known)))), known
	default:
		return b.Compute(Any, look, whole, key)
	}
	b.Work += len(items) / entriesPerWork
	return newCases(spanning(asInteger(b.Place(key, keys)), len(items)), newTable(items))
}

// spread gives the parts of a form that is surely a tuple of one length, and else nil.
func spread(f Form) []Form {
	switch f := f.(type) {
	case *tuple:
		if f.kind == value.KindTuple {
			return f.parts
		}
	case constant:
		if items, ok := f.value.(value.Tuple); ok {
			parts := make([]Form, len(items))
			for i, item := range items {
				parts[i] = constant{item}
			}
			return parts
		}
	case *cases:
		if f.sort == Pair {
			return []Form{newCases(f.by, f.halves()[0]), newCases(f.by, f.halves()[1])}
		}
	}
	return nil
}

// Unpack gives the n parts that a pinned form must have.
func (b *Builder) Unpack(f Form, n int) []Form {
	if t, ok := f.(*tuple); ok && len(t.parts) == n {
		return t.parts
	}
	if items, ok := ValueOf(f).(value.Tuple); ok && len(items) == n && f.Sort()&Unsettled == 0 {
		return spread(f)
	}
	parts := make([]Form, n)
	for i := range parts {
		parts[i] = b.Compute(Any, func(args []value.Value) (value.Value, error) {
			if items, _ := value.Parts(args[0]); len(items) == n {
				return items[i], nil
			}
			return nil, errAbsent
		}, f)
	}
	return parts
}
