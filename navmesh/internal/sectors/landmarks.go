package sectors

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// landmarks give each node a few potentials. Across any arc, taken either way and
// under no rules, a potential differs by no more than the arc's cost and its
// slackness; so a difference of potentials bounds the cost of any way. Each starts
// as the cost from a node at the world's rim. An edit lowers it only as far as keeps
// that true, and it is measured anew once enough has changed.
type landmarks struct {
	potentials paged.Array[potential]
	// worn counts the sectors rebuilt since a landmark was measured; oldest is the next to be.
	worn, oldest int32
}

const landmarkCount = 16

type potential [landmarkCount]float64

var unknownPotential = potential(unreached(nil, landmarkCount))

// slackness is the share of an arc's cost by which its potentials may be too far apart.
// With it, the ripple of a small edit dies out within a few sectors.
const slackness = 0.005

// wornShare is the share of the sectors that edits rebuild before a landmark is measured anew.
const wornShare = 1.0 / 8

// mendLandmarks makes the potentials hold after some sectors were rebuilt, whether or not they held before.
func (ix *Index) mendLandmarks(rebuilt []int32, held bool) {
	if !held || 2*len(rebuilt) > int(ix.leaves) {
		ix.placeLandmarks()
		return
	}
	// In order of place, so that nothing depends on how the cells are numbered.
	slices.SortFunc(rebuilt, func(a, b int32) int { return comparePoints(ix.cells.At(a).corner, ix.cells.At(b).corner) })
	ix.setPotentials(0, landmarkCount, func(f *flood) { f.repair(rebuilt) })
	if ix.worn += int32(len(rebuilt)); float64(ix.worn) > wornShare*float64(ix.leaves) {
		nodes := ix.listNodes()
		ix.setPotentials(int(ix.oldest), 1, func(f *flood) { f.measure(nodes) })
		ix.worn, ix.oldest = 0, (ix.oldest+1)%landmarkCount
	}
}

func (ix *Index) placeLandmarks() {
	if ix.hasLandmarks() {
		nodes := ix.listNodes()
		ix.setPotentials(0, landmarkCount, func(f *flood) { f.measure(nodes) })
		ix.worn = 0
	}
}

// setPotentials floods for so many landmarks from one on, on all cores, and then writes what they found.
func (ix *Index) setPotentials(first, count int, task func(f *flood)) {
	found := make([][]lowering, count)
	inParallel(count, func(i int, b *builder) {
		b.flood.begin(ix, first+i, b)
		task(&b.flood)
		found[i] = b.flood.end()
	})
	for i, lowerings := range found {
		for _, l := range lowerings {
			if ix.potentials.At(l.node)[first+i] != l.to {
				ix.potentials.Edit(l.node)[first+i] = l.to
			}
		}
	}
}

// listNodes returns each node once, in an order that doesn't depend on their numbers.
func (ix *Index) listNodes() (nodes []int32) {
	for index, s := range ix.sectors {
		for _, id := range s.nodes {
			if ix.nodes.At(id).cells[0] == index {
				nodes = append(nodes, id)
			}
		}
	}
	return nodes
}

// scaleFor returns what a difference of potentials must be multiplied by to bound costs under some rules.
func (ix *Index) scaleFor(g *search.Ground) float64 {
	if g.Rules == nil || len(g.Rules.Costs) == 0 {
		return 1
	}
	scale := infinity
	for _, kind := range ix.site.RegionKinds() {
		dearest := ix.dearest()[kind.Kind]
		scale = min(scale, access.Price(g.Rules, collider.Kind(kind.Kind), dearest)/dearest)
	}
	for _, kind := range ix.links.Kinds() {
		if dearest := float64(kind.Dearest * ix.site.Frame.Step); dearest > 0 {
			scale = min(scale, access.Price(g.Rules, kind.Name, dearest)/dearest)
		}
	}
	return scale
}
