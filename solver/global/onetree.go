package global

// oneTree is a spanning tree of the nodes but 0, and two edges at 0. Every round trip
// is one, so the cheapest is a lower bound. Tolls for leaving and entering each node
// change no round trip's length, once they are paid back, but do change the cheapest
// tree; they are raised where it has too many arcs (Held and Karp).
type oneTree struct {
	edges    []edge
	incident [][]int32 // by node, the edges that do not touch 0
	home     []int32   // the edges at 0
	tolls    []int64   // for leaving node i at 2i, and for entering it at 2i+1

	// The cheapest tree: its nodes but 0 in the order that they joined, and the two edges at 0.
	order  []int32
	links  []link // by node
	homing [2]link

	waiting []int32
	joined  []bool
	excess  []int64 // like tolls: twice the arcs too many
	best    []int64
}

// edge joins two nodes by an arc each way, either of which may cost `barred`.
type edge struct {
	a, b              int32
	forward, backward int64
}

// link is the edge that joins a node to the tree. If there is none it weighs `barred`.
type link struct {
	weight     int64
	edge, from int32
}

// barred outweighs every round trip and every toll. An arc that must be used is that much cheaper.
const barred = 1 << 48

func newOneTree(n int) *oneTree {
	return &oneTree{incident: make([][]int32, n), tolls: make([]int64, 2*n), links: make([]link, n), joined: make([]bool, n), excess: make([]int64, 2*n)}
}

func (t *oneTree) removeEdges() {
	t.edges, t.home = t.edges[:0], t.home[:0]
	for i := range t.incident {
		t.incident[i] = t.incident[i][:0]
	}
}

// add takes an edge with a < b.
func (t *oneTree) add(e edge) {
	id := int32(len(t.edges))
	if t.edges = append(t.edges, e); e.a == 0 {
		t.home = append(t.home, id)
	} else {
		t.incident[e.a], t.incident[e.b] = append(t.incident[e.a], id), append(t.incident[e.b], id)
	}
}

func (t *oneTree) toll(from, to int32) int64 { return t.tolls[2*from] + t.tolls[2*to+1] }

func (t *oneTree) weights(e *edge) (forward, backward int64) {
	return e.forward + t.toll(e.a, e.b), e.backward + t.toll(e.b, e.a)
}

// span finds the cheapest tree by Prim's method, and gives its weight less the tolls.
func (t *oneTree) span() (weight int64) {
	t.order, t.waiting = t.order[:0], t.waiting[:0]
	for node := 2; node < len(t.links); node++ {
		t.links[node], t.waiting = link{barred, -1, 1}, append(t.waiting, int32(node))
	}
	clear(t.joined)
	for node := int32(1); ; {
		t.order = append(t.order, node)
		t.joined[node] = true
		for _, id := range t.incident[node] {
			e := &t.edges[id]
			if other := e.a ^ e.b ^ node; !t.joined[other] {
				if w := min(t.weights(e)); w < t.links[other].weight {
					t.links[other] = link{w, id, node}
				}
			}
		}
		if len(t.waiting) == 0 {
			break
		}
		nearest, least := 0, int64(2*barred)
		for i, other := range t.waiting {
			if w := t.links[other].weight; w < least {
				nearest, least = i, w
			}
		}
		node, weight = t.waiting[nearest], weight+least
		t.waiting[nearest] = t.waiting[len(t.waiting)-1]
		t.waiting = t.waiting[:len(t.waiting)-1]
	}
	t.homing = [2]link{{barred, -1, 0}, {barred, -1, 0}}
	for _, id := range t.home {
		if l := (link{min(t.weights(&t.edges[id])), id, t.edges[id].b}); l.weight < t.homing[0].weight {
			t.homing = [2]link{l, t.homing[0]}
		} else if l.weight < t.homing[1].weight {
			t.homing[1] = l
		}
	}
	for _, toll := range t.tolls {
		weight -= toll
	}
	return weight + t.homing[0].weight + t.homing[1].weight
}

// countExcess gives the sum of the squares of the excesses. An edge that is as cheap
// either way counts half each way, which keeps a symmetric problem's tolls symmetric.
func (t *oneTree) countExcess() (squares int64) {
	for i := range t.excess {
		t.excess[i] = -2
	}
	count := func(l link) {
		if l.edge < 0 {
			return
		}
		e, forwards := &t.edges[l.edge], int64(1)
		if forward, backward := t.weights(e); forward < backward {
			forwards = 2
		} else if forward > backward {
			forwards = 0
		}
		t.excess[2*e.a] += forwards
		t.excess[2*e.b+1] += forwards
		t.excess[2*e.b] += 2 - forwards
		t.excess[2*e.a+1] += 2 - forwards
	}
	for _, node := range t.order[1:] {
		count(t.links[node])
	}
	count(t.homing[0])
	count(t.homing[1])
	for _, excess := range t.excess {
		squares += excess * excess
	}
	return squares
}

// ascend changes the tolls for some rounds, or until the weight passes enough, and keeps the best.
// Each step aims at the target, and is halved after `patience` rounds without gain.
func (t *oneTree) ascend(target, enough int64, rounds, patience int) (used int) {
	best, shift, stalled := int64(-1<<63), 0, 0
	for used = 1; ; used++ {
		weight := t.span()
		if weight > best {
			best, stalled, t.best = weight, 0, append(t.best[:0], t.tolls...)
		} else if stalled++; stalled >= patience {
			shift, stalled = shift+1, 0
		}
		step := int64(0)
		if squares := t.countExcess(); squares > 0 && weight < target {
			step = 4 * (target - weight) / squares >> shift
		}
		if step == 0 || used == rounds || weight > enough {
			break
		}
		for i, excess := range t.excess {
			t.tolls[i] = min(max(t.tolls[i]+step*excess, -barred/16), barred/16)
		}
	}
	copy(t.tolls, t.best)
	return used
}

// bottlenecks fills in, for each two nodes, the weight of the heaviest edge that the
// tree would lose for one between them. Those of any tree add up to at least this one's weight.
func (t *oneTree) bottlenecks(table [][]int64) {
	for i, node := range t.order {
		l := t.links[node]
		for _, other := range t.order[:i] {
			heaviest := l.weight
			if other != l.from {
				heaviest = max(heaviest, table[l.from][other])
			}
			table[node][other], table[other][node] = heaviest, heaviest
		}
		heaviest := t.homing[1].weight
		if node == t.homing[0].from {
			heaviest = t.homing[0].weight
		}
		table[0][node], table[node][0] = heaviest, heaviest
	}
}
