package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// landmarks give each node a few potentials. Across any arc, taken either way and
// under no rules, a potential differs by no more than the arc's cost and its
// slackness; so, to within that, a difference of potentials bounds the cost of any way. Each starts
// as the cost from a node at the world's rim. An edit lowers it only as far as keeps
// that true, and it is measured anew once enough has changed.
type landmarks struct {
	potentials paged.Array[potential]
	// worn counts the sectors rebuilt since a landmark was measured; oldest is the next to be.
	worn, oldest int32
}

const landmarkCount = 16

type potential [landmarkCount]height

// A height is the high half of a float64: all its range, and up to heightRounding of itself too low. Sixteen fill a cache line.
type height uint32

const heightRounding = 1.0 / (1 << 20)

func heightOf(cost float64) height { return height(math.Float64bits(cost) >> 32) }

func (h height) cost() float64 { return math.Float64frombits(uint64(h) << 32) }

var unknownPotential = potential(slices.Repeat([]height{heightOf(infinity)}, landmarkCount))

// slackness is the share of an arc's cost by which its potentials may be too far apart.
// With it, the ripple of a small edit dies out within a few sectors.
const slackness = 0.005

// wornShare is the share of the sectors that edits rebuild before a landmark is measured anew.
const wornShare = 1.0 / 4

// hasLandmarks is true from the number of sectors at which they save trips more than they cost edits.
func (ix *Index) hasLandmarks() bool {
	switch {
	case !ix.Usable():
		return false
	case ix.slack == 0:
		return ix.leaves >= 400
	case ix.hasTerrain():
		return ix.leaves >= 12
	}
	return ix.leaves >= 64
}

func (ix *Index) hasTerrain() bool { return len(ix.site.RegionKinds()) > 1 }

// mendLandmarks makes the potentials hold after some sectors were rebuilt, whether or not they held before.
func (u *update) mendLandmarks(rebuilt []int32, held bool) {
	if !u.hasLandmarks() {
		return
	}
	if !held {
		for _, id := range u.listNodes() {
			*u.potentials.Edit(id) = unknownPotential
		}
	}
	if !held || 2*len(rebuilt) > int(u.leaves) {
		u.measureLandmarks(0, landmarkCount)
		return
	}
	if len(rebuilt) == 0 {
		return
	}
	u.setPotentials(0, landmarkCount, func(f *flood) { f.repair(rebuilt) })
	u.worn += int32(len(rebuilt))
	if due := min(int(float64(u.worn)/(wornShare*float64(u.leaves))), landmarkCount-int(u.oldest)); due > 0 {
		u.measureLandmarks(int(u.oldest), due)
	}
}

func (u *update) measureLandmarks(first, count int) {
	nodes := u.listNodes()
	u.setPotentials(first, count, func(f *flood) { f.measure(nodes) })
	u.worn, u.oldest = 0, int32(first+count)%landmarkCount
}

// setPotentials floods for so many landmarks from one on, and then writes what they found.
func (u *update) setPotentials(first, count int, task func(f *flood)) {
	found := make([][]lowering, count)
	forEach(u.meter, count, 1, func(i int, b *builder) {
		b.flood.begin(u.Index, u.meter, first+i, b)
		task(&b.flood)
		found[i] = b.flood.end()
	})
	for i, lowerings := range found {
		u.meter.Spend(len(lowerings) / 8)
		for _, l := range lowerings {
			if u.potentials.At(l.node)[first+i] != heightOf(l.to) {
				u.potentials.Edit(l.node)[first+i] = heightOf(l.to)
			}
		}
	}
}

// listDearest returns the highest cost of each kind of ground.
func (ix *Index) listDearest() map[string]float64 {
	dearest := map[string]float64{}
	for _, s := range ix.sectors {
		for _, terrain := range s.terrains {
			dearest[terrain.Kind] = max(dearest[terrain.Kind], terrain.Cost)
		}
	}
	return dearest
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
		if dearest := ix.dearest()[kind.Kind]; dearest > 0 {
			scale = min(scale, access.Price(g.Rules, collider.Kind(kind.Kind), dearest)/dearest)
		}
	}
	for _, kind := range ix.links.Kinds() {
		if dearest := float64(kind.Dearest * ix.site.Frame.Step); dearest > 0 {
			scale = min(scale, access.Price(g.Rules, kind.Name, dearest)/dearest)
		}
	}
	return scale
}
