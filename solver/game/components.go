package game

import "slices"

// components groups the looping states that can all reach one another, by
// Kosaraju's method. A group comes after those that it leads to, so each has to
// settle only once; over the whole graph, every change would go round again.
func (r *retrograde[M]) components() (components [][]int32) {
	left := slices.Clone(r.loops)
	for _, first := range slices.Backward(r.finishingOrder()) {
		if !left[first] {
			continue
		}
		component := []int32{first}
		left[first] = false
		for k := 0; k < len(component); k++ {
			for _, before := range r.predecessors(component[k]) {
				if left[before] {
					left[before], component = false, append(component, before)
				}
			}
		}
		components = append(components, component)
	}
	slices.Reverse(components)
	return components
}

// finishingOrder lists the looping states as a depth-first walk leaves them.
func (r *retrograde[M]) finishingOrder() (order []int32) {
	type visit struct{ state, edge int32 }
	left := slices.Clone(r.loops)
	var path []visit
	enter := func(i int32) {
		if left[i] {
			left[i], path = false, append(path, visit{i, r.first[i]})
		}
	}
	for _, first := range r.looping {
		for enter(first); len(path) > 0; {
			top := &path[len(path)-1]
			if top.edge == r.first[top.state+1] {
				order, path = append(order, top.state), path[:len(path)-1]
				continue
			}
			top.edge++
			enter(r.targets[top.edge-1])
		}
	}
	return order
}
