package term

// Decomposes reports whether nodes of this kind stand for a formula of plainer ones.
func (op Op) Decomposes() bool { return op == OpCumulative || op == OpCircuit }

// Decompose is a formula that means the same as the node, in comparisons and
// connectives. Its size does not depend on the ranges of times. It tells spend of
// its growth, and gives up, with any formula, once that returns false.
func (s *Store) Decompose(node Node, spend func(size int) bool) Formula {
	if node.Op == OpCumulative {
		return s.decomposeResource(node.Resource(), spend)
	}
	return s.And(s.Permutation(node.Tour()), s.oneCycle(node.Tour(), spend))
}
