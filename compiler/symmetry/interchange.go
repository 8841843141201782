package symmetry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Interchangeability is for those who ask of many sets of statements, the members, whether they can hold.
// Where two people have the same statements, and all the others treat them alike, a set and the
// set with those two exchanged are one question. A nil Interchangeability knows of no such people.
type Interchangeability struct {
	terms   *term.Store
	classes [][]*person
	members int
}

// person is a value of some parameter, with the variables that have it and the members that speak of those alone.
// Both lists correspond, place by place, to those of the others in the class.
type person struct {
	vars    []term.Var
	members []int32
}

// FindInterchangeability looks at the members, and at the rest of their model. Of the
// parameters whose values are people in this sense, it takes the one with the most.
func FindInterchangeability(rest *model.Model, members []*model.Unit) *Interchangeability {
	x, units := &Interchangeability{terms: rest.Terms, members: len(members)}, slices.Concat(members, rest.Units)
	vars := make([][]term.Var, len(units))
	for i, unit := range units {
		vars[i] = x.terms.VarsOf(unit.Formula.ID())
	}
	var tried []*value.Set
	for _, symbol := range rest.Symbols {
		for _, set := range symbol.Params {
			if slices.Contains(tried, set) {
				continue
			}
			tried = append(tried, set)
			if classes := x.classesOf(peopleOf(rest, set), units, vars); movable(classes) > movable(x.classes) {
				x.classes = classes
			}
		}
	}
	return x
}

func movable(classes [][]*person) (members int) {
	for _, class := range classes {
		members += (len(class) - 1) * len(class[0].members)
	}
	return members
}

// peopleOf deals out the variables of the symbols that have the set as a parameter.
func peopleOf(m *model.Model, set *value.Set) []*person {
	byPlace := map[int]*person{}
	for _, symbol := range m.Symbols {
		param := slices.Index(symbol.Params, set)
		for i := 0; i < symbol.Len() && param >= 0; i++ {
			place, _ := set.Find(symbol.Args(symbol.Var(i))[param])
			byPlace[place] = cmp.Or(byPlace[place], &person{})
			byPlace[place].vars = append(byPlace[place].vars, symbol.Var(i))
		}
	}
	var people []*person
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		people = append(people, byPlace[place])
	}
	return people
}

// classesOf gathers those whose own statements are the same, and whom all the shared ones treat alike.
func (x *Interchangeability) classesOf(people []*person, units []*model.Unit, vars [][]term.Var) (classes [][]*person) {
	owner, own := map[term.Var]*person{}, map[*person][]int32{}
	for _, p := range people {
		for _, v := range p.vars {
			owner[v] = p
		}
	}
	var shared []term.Formula
	for i, unit := range units {
		if len(vars[i]) > 0 && owner[vars[i][0]] != nil && !slices.ContainsFunc(vars[i], func(v term.Var) bool { return owner[v] != owner[vars[i][0]] }) {
			own[owner[vars[i][0]]] = append(own[owner[vars[i][0]]], int32(i))
		} else {
			shared = append(shared, unit.Formula)
		}
	}
	places := map[string]int{}
	for _, p := range people {
		if !slices.EqualFunc(p.vars, people[0].vars, x.haveOneRange) {
			continue
		}
		// Its statements, as they would read of the first person.
		asFirst, key := x.exchanging([]*person{p}, people[:1]).rewriter(), []byte{}
		for _, i := range own[p] {
			isMember := int(i) < x.members
			if key = fmt.Appendln(key, asFirst.Formula(units[i].Formula), isMember); isMember {
				p.members = append(p.members, i)
			}
		}
		if _, known := places[string(key)]; !known {
			places[string(key)], classes = len(classes), append(classes, nil)
		}
		classes[places[string(key)]] = append(classes[places[string(key)]], p)
	}
	// One exchange and one rotation generate every permutation.
	return slices.DeleteFunc(classes, func(class []*person) bool {
		return len(class) < 2 || len(class[0].members) == 0 ||
			!x.exchanging(class[:2], []*person{class[1], class[0]}).keeps(shared) || !x.exchanging(class, slices.Concat(class[1:], class[:1])).keeps(shared)
	})
}

func (x *Interchangeability) haveOneRange(a, b term.Var) bool {
	if x.terms.IsAtom(a) || x.terms.IsAtom(b) {
		return x.terms.IsAtom(a) == x.terms.IsAtom(b)
	}
	one, other := x.terms.Domain(a), x.terms.Domain(b)
	return one.Low == other.Low && one.High == other.High && slices.Equal(one.Listed, other.Listed)
}

// Canonical is a renaming that gives the same image to all the ascending sets of members that are one question.
func (x *Interchangeability) Canonical(set []int32) Renaming {
	if x == nil {
		return Renaming{}
	}
	var from, to []*person
	for _, class := range x.classes {
		has := map[*person][]byte{}
		for _, p := range class {
			has[p] = make([]byte, len(p.members))
			for i, member := range p.members {
				if _, found := slices.BinarySearch(set, member); found {
					has[p][i] = 1
				}
			}
		}
		for i, p := range slices.SortedStableFunc(slices.Values(class), func(a, b *person) int { return slices.Compare(has[a], has[b]) }) {
			if p != class[i] {
				from, to = append(from, p), append(to, class[i])
			}
		}
	}
	return x.exchanging(from, to)
}

func (x *Interchangeability) exchanging(from, to []*person) Renaming {
	return Renaming{x.terms, from, to}
}

// Renaming puts people in the places of others. The zero value moves nobody.
type Renaming struct {
	terms    *term.Store
	from, to []*person
}

// Inverse undoes it.
func (r Renaming) Inverse() Renaming { return Renaming{r.terms, r.to, r.from} }

// Members is the image of an ascending set, which ascends too.
func (r Renaming) Members(set []int32) []int32 {
	images := slices.Clone(set)
	for i, p := range r.from {
		for k, member := range p.members {
			if place, found := slices.BinarySearch(set, member); found {
				images[place] = r.to[i].members[k]
			}
		}
	}
	slices.Sort(images)
	return images
}

// Solution is the image of one, which may be nil.
func (r Renaming) Solution(solution term.Assignment) term.Assignment {
	image := slices.Clone(solution)
	for i := 0; i < len(r.from) && solution != nil; i++ {
		for k, v := range r.from[i].vars {
			image[r.to[i].vars[k]] = solution[v]
		}
	}
	return image
}

// Units gives units with the images of the formulas.
func (r Renaming) Units(units []*model.Unit) []*model.Unit {
	if len(r.from) == 0 || len(units) == 0 {
		return units
	}
	images, w := make([]*model.Unit, len(units)), r.rewriter()
	for i, unit := range units {
		images[i] = &model.Unit{At: unit.At, Formula: w.Formula(unit.Formula)}
	}
	return images
}

func (r Renaming) keeps(formulas []term.Formula) bool {
	w := r.rewriter()
	return !slices.ContainsFunc(formulas, func(f term.Formula) bool { return w.Formula(f) != f })
}

func (r Renaming) rewriter() *term.Rewriter {
	w := r.terms.NewRewriter()
	for i, p := range r.from {
		for k, v := range p.vars {
			if image := r.to[i].vars[k]; r.terms.IsAtom(v) {
				w.ReplaceFormula(r.terms.Atom(v), r.terms.Atom(image))
			} else {
				w.ReplaceNumber(r.terms.Variable(v), r.terms.Variable(image))
			}
		}
	}
	return w
}
