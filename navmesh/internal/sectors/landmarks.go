package sectors

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/queue"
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
	f := floods.Get()
	defer f.release()
	for landmark := range landmarkCount {
		f.begin(ix, landmark, 1+slackness)
		for _, index := range rebuilt {
			s := ix.sectorOf(index)
			for port, id := range s.nodes {
				f.relaxRow(s, int32(port), index, ix.potentials.At(id)[landmark])
				f.relaxLinks(s, int32(port), ix.potentials.At(id)[landmark])
			}
		}
		f.run()
	}
	if ix.worn += int32(len(rebuilt)); float64(ix.worn) > wornShare*float64(ix.leaves) {
		ix.measure(f, int(ix.oldest), ix.listNodes())
		ix.worn, ix.oldest = 0, (ix.oldest+1)%landmarkCount
	}
}

func (ix *Index) placeLandmarks() {
	if !ix.hasLandmarks() {
		return
	}
	f, nodes := floods.Get(), ix.listNodes()
	defer f.release()
	for landmark := range landmarkCount {
		ix.measure(f, landmark, nodes)
	}
	ix.worn = 0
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

// measure works a landmark's potentials out from nothing.
func (ix *Index) measure(f *flood, landmark int, nodes []int32) {
	if len(nodes) == 0 {
		return
	}
	bounds := geom.BoundsOf(ix.nodes.At(nodes[0]).at)
	for _, id := range nodes {
		bounds, ix.potentials.Edit(id)[landmark] = bounds.Union(geom.BoundsOf(ix.nodes.At(id).at)), infinity
	}
	corners := bounds.Corners()
	const perSide = landmarkCount / 4
	anchor := corners[landmark/perSide].Lerp(corners[(landmark/perSide+1)%4], float64(landmark%perSide)/perSide)
	nearer := func(a, b int32) int {
		return cmp.Compare(ix.nodes.At(a).at.Dist(anchor), ix.nodes.At(b).at.Dist(anchor))
	}
	// Each island has a landmark of its own, above all before it: if an edit joins two, the later gives way.
	f.begin(ix, landmark, 1)
	f.lower(slices.MinFunc(nodes, nearer), none, 0)
	f.run()
	rest := slices.DeleteFunc(slices.Clone(nodes), func(id int32) bool { return ix.potentials.At(id)[landmark] < infinity })
	slices.SortStableFunc(rest, nearer)
	for _, id := range rest {
		if ix.potentials.At(id)[landmark] == infinity {
			f.lower(id, none, f.highest)
			f.run()
		}
	}
}

// A flood is Dijkstra's search that lowers one landmark's potentials.
type flood struct {
	ix       *Index
	landmark int
	// An arc lowers a potential only if that is too high even for this many times its cost.
	factor, highest float64
	open            queue.Queue
	lowered         []lowering
	builder         builder
}

type lowering struct {
	node, through int32
	to            float64
}

var floods pool.Of[flood]

func (f *flood) begin(ix *Index, landmark int, factor float64) {
	f.ix, f.landmark, f.factor, f.highest, f.lowered = ix, landmark, factor, 0, f.lowered[:0]
}

func (f *flood) release() {
	f.ix = nil
	floods.Put(f)
}

func (f *flood) lower(id, through int32, to float64) {
	f.ix.potentials.Edit(id)[f.landmark] = to
	f.open.Push(to, int32(len(f.lowered)))
	f.lowered = append(f.lowered, lowering{id, through, to})
}

// relax lowers a potential only as far as it must go, so that the next arc has less to make up.
func (f *flood) relax(id, through int32, from, cost float64) {
	switch known, most := f.ix.potentials.At(id)[f.landmark], from+float64(cost*f.factor); {
	case !(most < known):
	case known == infinity && most > from+cost:
		// Being lower than it need be, it may lower others of the same sector.
		f.lower(id, none, from+cost)
	default:
		f.lower(id, through, most)
	}
}

func (f *flood) relaxRow(s *sector, port, index int32, from float64) {
	for i, entry := range f.ix.plainTable(s, &f.builder).row(port, &f.builder) {
		if cost := entry.cost(); from+cost < f.ix.potentials.At(s.nodes[i])[f.landmark] {
			f.relax(s.nodes[i], index, from, cost)
		}
	}
}

func (f *flood) relaxLinks(s *sector, port int32, from float64) {
	if int(port) >= len(s.ends) {
		return
	}
	for _, link := range s.ends[port].Out {
		f.relax(f.ix.nodeAt(link.Exit), none, from, link.Price/f.ix.site.Frame.Step)
	}
	for _, link := range s.ends[port].In {
		f.relax(f.ix.nodeAt(link.Entry), none, from, link.Price/f.ix.site.Frame.Step)
	}
}

func (f *flood) run() {
	for f.open.Len() > 0 {
		_, i := f.open.Pop()
		l := f.lowered[i]
		if f.ix.potentials.At(l.node)[f.landmark] != l.to {
			continue
		}
		f.highest = max(f.highest, l.to)
		n := f.ix.nodes.At(l.node)
		for side, index := range n.cells {
			if index == none {
				continue
			}
			// A table's costs are least ones, so a second arc of the same sector gains nothing.
			s := f.ix.sectorOf(index)
			if f.relaxLinks(s, n.ports[side], l.to); index != l.through {
				f.relaxRow(s, n.ports[side], index, l.to)
			}
		}
	}
}

// scaleFor returns what a difference of potentials must be multiplied by to bound costs under some rules.
func (ix *Index) scaleFor(g *search.Ground) float64 {
	if g.Rules == nil || len(g.Rules.Costs) == 0 {
		return 1
	}
	scale := infinity
	for _, kind := range ix.site.RegionKinds() {
		dearest := ix.dearest()[kind.Kind]
		scale = min(scale, g.Rules.Price(collider.Kind(kind.Kind), dearest)/dearest)
	}
	for _, kind := range ix.links.Kinds() {
		if dearest := float64(kind.Dearest * ix.site.Frame.Step); dearest > 0 {
			scale = min(scale, g.Rules.Price(kind.Name, dearest)/dearest)
		}
	}
	return scale
}
