package sectors

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A flood lowers one landmark's potentials, by label correcting a sector at a time:
// that reads each table in one go, where Dijkstra's search would come back for every row.
// It works on a dense copy and only reads the index, so several can run at once.
type flood struct {
	ix       *Index
	meter    *work.Meter
	builder  *builder
	landmark int
	// An arc lowers a potential only if that is too high even for this many times its cost.
	factor, highest float64
	// heights is +Inf between floods. A repair copies in those of each sector that it comes to.
	heights []float64
	copies  bool

	byCell search.Numbers
	visits []visit
	// relaxed has, for the ports of each visit, the heights with which their arcs are known to hold.
	relaxed []float64
	open    queue.Queue
	next    []float64
}

// A visit is to a sector, which is queued under key unless that is +Inf.
type visit struct {
	sector *sector
	first  int
	key    float64
}

// relaxWork is what one visit to a sector counts as, in expansions.
const relaxWork = 6

type lowering struct {
	node int32
	to   float64
}

func (f *flood) begin(ix *Index, meter *work.Meter, landmark int, b *builder) {
	f.meter = meter
	f.ix, f.builder, f.landmark, f.highest, f.relaxed = ix, b, landmark, 0, f.relaxed[:0]
	if f.byCell.Clear(); len(f.heights) < int(ix.nodePool.end) {
		f.heights = unreached(nil, int(ix.nodePool.end+ix.nodePool.end/8))
	}
}

// end returns the heights that it has found.
func (f *flood) end() []lowering {
	// Most nodes are in two sectors.
	found := make([]lowering, 0, len(f.relaxed)*2/3)
	for _, v := range f.visits {
		for _, id := range v.sector.nodes {
			if height := f.heights[id]; height < infinity {
				found, f.heights[id] = append(found, lowering{id, height}), infinity
			}
		}
	}
	clear(f.visits)
	f.ix, f.meter, f.visits = nil, nil, f.visits[:0]
	return found
}

// repair makes the potentials hold across the arcs of some sectors, and so wherever that leads.
func (f *flood) repair(cells []int32) {
	f.factor, f.copies = 1+slackness, true
	for _, index := range cells {
		i := f.enter(index)
		v := &f.visits[i]
		unreached(f.relaxed[v.first:], len(v.sector.nodes))
		f.queue(i, 0)
	}
	// The end of a link that is new learns its height from the other end.
	for _, index := range cells {
		s := f.ix.sectorOf(index)
		for port := range s.load.linkEnds {
			f.eachLink(&f.ix.cutOf(s).ends[port], func(far int32, cost float64) {
				f.lower(s.nodes[port], f.ix.potentials.At(far)[f.landmark].cost()+cost)
			})
		}
	}
	f.run()
}

// measure works the potentials of all nodes out from nothing.
func (f *flood) measure(nodes []int32) {
	if f.factor, f.copies = 1, false; len(nodes) == 0 {
		return
	}
	f.meter.Spend(len(nodes) / 4)
	bounds := geom.BoundsOf(f.ix.nodes.At(nodes[0]).at)
	for _, id := range nodes {
		bounds = bounds.Union(geom.BoundsOf(f.ix.nodes.At(id).at))
	}
	const perSide = landmarkCount / 4
	corners, side := bounds.Corners(), f.landmark/perSide
	anchor := corners[side].Lerp(corners[(side+1)%4], float64(f.landmark%perSide)/perSide)
	nearer := func(a, b int32) int {
		return cmp.Compare(f.ix.nodes.At(a).at.Dist(anchor), f.ix.nodes.At(b).at.Dist(anchor))
	}
	// Each island has a landmark of its own, above all before it: if an edit joins two, the later gives way.
	f.lower(slices.MinFunc(nodes, nearer), 0)
	f.run()
	rest := slices.DeleteFunc(slices.Clone(nodes), func(id int32) bool { return f.heights[id] < infinity })
	slices.SortStableFunc(rest, nearer)
	for _, id := range rest {
		if f.heights[id] == infinity {
			f.lower(id, f.highest)
			f.run()
		}
	}
}

// enter returns the visit to a cell, once the heights of its nodes are known.
func (f *flood) enter(index int32) int32 {
	i, known := f.byCell.Add(index, int32(len(f.visits)))
	if known {
		return i
	}
	s := f.ix.sectorOf(index)
	f.visits = append(f.visits, visit{s, len(f.relaxed), infinity})
	for _, id := range s.nodes {
		old := infinity
		if f.copies {
			old = f.ix.potentials.At(id)[f.landmark].cost()
		}
		f.heights[id], f.relaxed = min(f.heights[id], old), append(f.relaxed, old)
	}
	return i
}

func (f *flood) queue(i int32, key float64) {
	if v := &f.visits[i]; key < v.key {
		v.key = key
		f.open.Push(key, i)
	}
}

// lower gives a node a height, unless it has a lower one.
func (f *flood) lower(id int32, to float64) {
	for _, index := range f.ix.nodes.At(id).cells {
		if index == none {
			continue
		}
		if i := f.enter(index); to <= f.heights[id] && to < f.relaxed[f.visits[i].first+int(f.ix.nodes.At(id).portIn(index))] {
			f.heights[id] = to
			f.queue(i, to)
		}
	}
}

func (f *flood) run() {
	for f.open.Len() > 0 {
		if _, i := f.open.Pop(); f.visits[i].key < infinity {
			f.visits[i].key = infinity
			f.relax(f.visits[i])
			f.meter.Spend(relaxWork)
		}
	}
}

// relax makes a sector's arcs hold, and queues the sectors beyond the nodes that this lowers.
func (f *flood) relax(v visit) {
	s, t := v.sector, f.ix.plainTable(v.sector, f.builder)
	f.next = unreached(f.next, len(s.nodes))
	for port, id := range s.nodes {
		from := f.heights[id]
		if from >= f.relaxed[v.first+port] {
			continue
		}
		row := t.row(int32(port), f.builder)
		next := f.next[:len(row)]
		for k, entry := range row {
			// Floats that aren't negative are in the order of their bits, and those take no branch.
			next[k] = math.Float64frombits(min(math.Float64bits(next[k]), math.Float64bits(from+float64(entry.cost()*f.factor))))
		}
	}
	// A table's costs are least ones, so a second arc of the same sector gains nothing.
	for port, id := range s.nodes {
		height := min(f.next[port], f.heights[id])
		if f.next[port] = infinity; height >= f.relaxed[v.first+port] {
			continue
		}
		if height < f.heights[id] && port >= s.load.linkEnds {
			f.queue(f.enter(s.across[port]), height)
		}
		f.next[port], f.heights[id], f.relaxed[v.first+port], f.highest = height, height, height, max(f.highest, height)
	}
	// Links come last: one may lower a node of this sector, whose arcs then have yet to hold.
	for port, height := range f.next[:s.load.linkEnds] {
		if height < infinity {
			f.eachLink(&f.ix.cutOf(s).ends[port], func(far int32, cost float64) { f.lower(far, height+cost) })
		}
	}
}

func (f *flood) eachLink(ends *links.Ends, visit func(far int32, cost float64)) {
	rate := f.factor / f.ix.site.Frame.Step
	for _, link := range ends.Out {
		visit(f.ix.nodeAt(link.Exit), float64(link.Price*rate))
	}
	for _, link := range ends.In {
		visit(f.ix.nodeAt(link.Entry), float64(link.Price*rate))
	}
}
