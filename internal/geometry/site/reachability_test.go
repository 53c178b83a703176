package site

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReachabilityAgainstTheClosure(t *testing.T) {
	const nodes = 24
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		var arcs []arc
		var leads [nodes][nodes]bool
		for range round % 50 {
			a := arc{rng.Int32N(nodes), rng.Int32N(nodes)}
			if round%2 == 0 && a.from > a.to {
				a = arc{a.to, a.from}
			}
			arcs, leads[a.from][a.to] = append(arcs, a), true
		}
		for i := range nodes * nodes * nodes {
			via, from, to := i/nodes/nodes, i/nodes%nodes, i%nodes
			leads[from][to] = leads[from][to] || leads[from][via] && leads[via][to]
		}
		r := newReachability(slices.Clone(arcs))
		for i := range int32(nodes * nodes) {
			if from, to := i/nodes, i%nodes; from != to && leads[from][to] != r.leads(from, to) {
				t.Fatalf("%v: from %d to %d", arcs, from, to)
			}
		}
	}
}

func TestAChainNeedsNoSearch(t *testing.T) {
	const length = 20_000
	var arcs []arc
	for _, i := range rand.New(rand.NewPCG(2, 2)).Perm(length) {
		arcs = append(arcs, arc{int32(i), int32(i + 1)})
	}
	r := newReachability(arcs)
	r.acyclic = newGraph(length+1, nil)
	for from := int32(0); from < length; from += 97 {
		require.True(t, r.leads(from, length) && !r.leads(length, from))
	}
}
