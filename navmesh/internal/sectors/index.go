// Package sectors is an overlay graph for long trips, as in HPA* (Botea, Müller and
// Schaeffer, 2004) and Customizable Route Planning (Delling, Goldberg, Pajor and Werneck, 2011).
//
// A quadtree parts the world into square sectors of about equal detail. The
// overlay's nodes are portal points on their borders, and the ends of links. Each
// sector has a visibility graph, which knows of no prices, and from that a table of
// the costs between its nodes under any prices. Both are functions of the sector
// alone, and are filled when they are missing, so no answer depends on what is
// cached. Landmarks (Goldberg and Harrelson, 2005) guide the search.
//
// Positions and costs are in lattice units.
package sectors

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

const none = search.None

// An Index never changes once it is returned, but for its caches.
type Index struct {
	site  *links.Site
	links *links.Table

	cells             paged.Array[cell]
	cellCount, leaves int32
	// crowded counts the sectors that are too full for a table, and too small to split.
	crowded int32

	// No answer depends on the numbers of the nodes.
	nodes     paged.Array[node]
	nodeCount int32
	free      *freeNode

	landmarks
	dearest func() map[string]float64
}

// A node is a portal point between two sectors, or the end of links in one.
type node struct {
	place
	// leeway leads to either end of the piece of border that a portal point stands for.
	leeway geom.Vec
	// cells has none second for the end of links. ports are its places in their lists.
	cells [2]int32
	ports [2]int32
}

type place struct {
	at   geom.Vec
	face int32
}

type freeNode struct {
	id   int32
	next *freeNode
}

// New builds the index of a site.
func New(site *links.Site, table *links.Table) *Index {
	ix := &Index{site: site, links: table, cellCount: 1, leaves: 1}
	*ix.cells.Edit(0) = cell{square: rootOf(site.Mesh)}
	u := update{Index: ix}
	u.dirty.Add(0)
	ix.fill(u.survey())
	ix.placeLandmarks()
	return ix
}

// fill works out the tables of some leaves under no rules.
func (ix *Index) fill(leaves []int32) {
	if !ix.Usable() {
		return
	}
	inParallel(len(leaves), func(i int, b *builder) {
		s := ix.sectorOf(leaves[i])
		for port := range s.nodes {
			ix.plainTable(s, b).row(int32(port), b)
		}
	})
}

func (ix *Index) sectorOf(index int32) *sector { return ix.cells.At(index).sector }

// nodeAt returns the node at the end of a link.
func (ix *Index) nodeAt(end mesh.Spot) int32 {
	s, wanted := ix.sectorOf(ix.cellAt(end.At.Vec())), place{end.At.Vec(), end.Face}
	i, _ := slices.BinarySearchFunc(s.nodes[:len(s.ends)], wanted, func(id int32, p place) int {
		n := ix.nodes.At(id)
		return cmp.Or(cmp.Compare(n.face, p.face), cmp.Compare(n.at.Y, p.at.Y), cmp.Compare(n.at.X, p.at.X))
	})
	return s.nodes[i]
}

// With fewer than leastLeaves sectors, a fine search takes little longer than one
// edit's tables would. With fewer than landmarkLeaves, the search needs no landmarks, and so
// an edit's tables can wait for a query that wants them.
const leastLeaves, landmarkLeaves = 24, 100

// Usable is false if the overlay is too small to be worth it, or has a sector without a table.
func (ix *Index) Usable() bool { return ix != nil && ix.leaves >= leastLeaves && ix.crowded == 0 }

func (ix *Index) hasLandmarks() bool { return ix.Usable() && ix.leaves >= landmarkLeaves }

// listDearest returns the highest cost of each kind of ground.
func (ix *Index) listDearest() map[string]float64 {
	dearest := map[string]float64{}
	for region := range int32(ix.site.Labels.Len()) {
		if terrain := ix.site.Labels.Get(region); terrain.Cost > dearest[terrain.Kind] {
			dearest[terrain.Kind] = terrain.Cost
		}
	}
	return dearest
}

// Bytes returns the memory that the index now takes.
func (ix *Index) Bytes() int {
	total := ix.cells.Bytes() + ix.nodes.Bytes() + ix.potentials.Bytes()
	for _, s := range ix.sectors {
		total += s.bytes()
	}
	return total
}

var builders pool.Of[builder]

// inParallel does so many independent tasks on all cores.
func inParallel(count int, task func(i int, b *builder)) {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	work := func() {
		b := builders.Get()
		defer builders.Put(b)
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			task(i, b)
		}
	}
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}

var infinity = math.Inf(1)
