// Package sectors is an overlay graph, as in HPA* (Botea, Müller and Schaeffer, 2004)
// and Customizable Route Planning (Delling, Goldberg, Pajor and Werneck, 2011).
//
// A k-d tree parts the world into sectors of about equal detail. The overlay's nodes
// are portal points on their borders, and the ends of links. Each sector has a
// visibility graph, which knows of no prices, and from that a table of the costs
// between its nodes under any prices. Landmarks (Goldberg and Harrelson, 2005) guide the search.
//
// The tree, the graphs and the tables are functions of the world's geometry: no order comes
// from the number of a face, a cell or a node, and no answer from what is cached.
// Only the landmarks depend on the versions that an index has been through.
//
// Positions and costs are in lattice units.
package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/parallel"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

const none = search.None

var infinity = math.Inf(1)

// An Index never changes once it is returned, but for its caches.
type Index struct {
	site  *links.Site
	links *links.Table

	cells    paged.Array[cell]
	cellPool numberPool
	leaves   int32
	// crowded counts the sectors that are too full for a table, and too small to split.
	crowded int32

	nodes    paged.Array[node]
	nodePool numberPool

	// slack is the planner's. With any, trips mostly end on the overlay.
	slack float64
	landmarks
	dearest func() map[string]float64
}

// A node is a portal point between two sectors, or the end of links in one.
type node struct {
	at    geom.Vec
	sheet int32
	// cells has none second for the end of links. ports are its places in their lists.
	cells [2]int32
	ports [2]uint16
}

type place struct {
	at   geom.Vec
	face int32
}

func (n *node) isAt(at geom.Vec, sheet int32) bool { return n.at == at && n.sheet == sheet }

func (n *node) portIn(index int32) int32 {
	if n.cells[0] == index {
		return int32(n.ports[0])
	}
	return int32(n.ports[1])
}

// A numberPool hands out numbers under end, and those that were given back first. Copies share nothing that changes.
type numberPool struct {
	end  int32
	free *freeNumber
}

type freeNumber struct {
	number int32
	next   *freeNumber
}

// take returns the first of so many numbers in a row: always as many, in one pool.
func (p *numberPool) take(count int32) int32 {
	if free := p.free; free != nil {
		p.free = free.next
		return free.number
	}
	p.end += count
	return p.end - count
}

func (p *numberPool) give(number int32) { p.free = &freeNumber{number, p.free} }

// New builds the index of a site, for a planner with some slack.
// With a meter it works on one core, and with nil on all.
func New(meter *work.Meter, site *links.Site, table *links.Table, slack float64) *Index {
	u := plant(meter, site, table, slack)
	changed := u.reshape()
	u.fill(changed)
	u.mendLandmarks(changed, false)
	return u.Index
}

// Usable is false if there is no overlay, or it has a sector without a table.
func (ix *Index) Usable() bool { return ix != nil && ix.crowded == 0 }

// Len returns the number of sectors.
func (ix *Index) Len() int { return int(ix.leaves) }

func (ix *Index) sectorOf(index int32) *sector { return ix.cells.At(index).sector }

// nodeAt returns the node at the end of a link.
func (ix *Index) nodeAt(end mesh.Spot) int32 {
	at, sheet := end.At.Vec(), ix.site.Sheet(end.Face)
	s := ix.sectorOf(ix.cellAt(at))
	i := slices.IndexFunc(s.nodes[:s.load.linkEnds], func(id int32) bool { return ix.nodes.At(id).isAt(at, sheet) })
	return s.nodes[i]
}

// Bytes returns the memory that the index now takes.
func (ix *Index) Bytes() int {
	total := ix.cells.Book.Bytes() + ix.nodes.Book.Bytes() + ix.potentials.Book.Bytes()
	for _, s := range ix.sectors {
		total += s.bytes()
	}
	return total
}

var builders pool.Of[builder]

// forEach does so many independent tasks: in turn if there is a meter for them to spend on, and else on
// as many cores as can each have perCore of them.
func forEach(meter *work.Meter, count, perCore int, task func(i int, b *builder)) {
	workers := count / perCore
	if meter != nil {
		workers = 1
	}
	// A job that is dropped in mid-task leaves its builder to the garbage collector.
	parallel.For(count, workers, func() func(int) {
		return func(i int) {
			b := builders.Get()
			task(i, b)
			builders.Put(b)
		}
	})
}
