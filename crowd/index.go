package crowd

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A figure is what others see of an agent. It is a copy from before the tick, so
// the order in which agents move makes no difference.
type figure struct {
	stance
	velocity      geom.Vec
	radius, speed float64
	slot, group   int32
	// resting is set if it stands, fixed if it makes way for nobody, and blocked if it has given up for that reason.
	resting, fixed, blocked bool
	placed, steered         bool
}

// index finds the agents near a point. Agents of like size share a hashed grid,
// so neither a giant among dwarfs nor a vast world slows it.
type index struct {
	tiers  []tier
	tierOf []int // by class
	// discs, slots and figures run in step, sorted by tier and then by bucket. Figures are only for a tick.
	discs   []disc
	slots   []int32
	figures []figure
	starts  []int32 // where each bucket begins in discs
	// entries has each slot's index in discs, or -1 if it takes up no room. While the index is filled, it has the bucket.
	entries []int32
	// late holds the slots of agents that have been placed, moved or removed since the index was filled.
	// Their old discs are still there, so whoever allows for late ones must look at the agents themselves.
	late []int32
	// aloft holds the slots of agents that are not seen where their discs are, if they have any.
	aloft []int32
	stale bool
}

type tier struct {
	radius  float64 // the greatest
	origin  geom.Vec
	perCell float64 // the inverse of a cell's side
	// A cell's bucket is first + (row × stride + column) & mask.
	first, stride, mask int
}

func (t *tier) cell(p geom.Vec) (column, row int) {
	p = p.Sub(t.origin).Scale(t.perCell)
	return int(int64(math.Floor(p.X))), int(int64(math.Floor(p.Y)))
}

// largest returns the greatest radius of any agent.
func (x *index) largest() float64 { return x.tiers[len(x.tiers)-1].radius }

// tierRatio is the most that radii in one tier differ by.
const tierRatio = 4

// layOut makes tiers for a crowd's classes, and returns the number of buckets.
func (x *index) layOut(c *Crowd) (buckets int) {
	x.tiers, x.tierOf = x.tiers[:0], resized(x.tierOf, len(c.classes))
	// Some eight buckets to an agent keep far squads from sharing them.
	order := bits.Len(uint(len(c.agents))) + 2
	for done := 0.0; ; {
		least := math.Inf(1)
		for _, k := range c.classes {
			if k.radius > done {
				least = min(least, k.radius)
			}
		}
		if math.IsInf(least, 1) {
			return buckets
		}
		t := tier{origin: c.world.Bounds().Min, first: buckets, stride: 1<<(order/2) + 3, mask: 1<<order - 1}
		for _, k := range c.classes {
			if k.radius >= least && k.radius/tierRatio <= least {
				t.radius, x.tierOf[k.index] = max(t.radius, k.radius), len(x.tiers)
			}
		}
		t.perCell = 1 / (2 * (t.radius + least))
		x.tiers, buckets, done = append(x.tiers, t), buckets+t.mask+1, t.radius
	}
}

func (x *index) fill(c *Crowd) {
	agents, buckets := c.agents, x.layOut(c)
	x.late, x.aloft, x.stale = x.late[:0], x.aloft[:0], false
	x.starts, x.entries = resized(x.starts, buckets+2), resized(x.entries, len(agents))
	clear(x.starts)
	for i := range agents {
		if x.entries[i] = -1; agents[i].mode > steered {
			x.aloft = append(x.aloft, int32(i))
		}
		if a := &agents[i]; a.takesRoom() {
			t := &x.tiers[x.tierOf[a.class.index]]
			column, row := t.cell(a.at)
			x.entries[i] = int32(t.first + (row*t.stride+column)&t.mask)
			x.starts[x.entries[i]+2]++
		}
	}
	for b := 2; b < len(x.starts); b++ {
		x.starts[b] += x.starts[b-1]
	}
	count := int(x.starts[len(x.starts)-1])
	x.discs, x.slots = resized(x.discs, count), resized(x.slots, count)
	for i, b := range x.entries {
		if b >= 0 {
			at := x.starts[b+1]
			x.starts[b+1]++
			x.discs[at], x.slots[at], x.entries[i] = disc{agents[i].at, agents[i].radius}, int32(i), at
		}
	}
}

// beginTick takes each agent's figure.
func (x *index) beginTick(c *Crowd) {
	x.refresh(c)
	x.figures = resized(x.figures, len(x.slots))
	for slot, i := range x.entries {
		if i < 0 {
			continue
		}
		a, f := &c.agents[slot], &x.figures[i]
		f.stance, f.velocity, f.radius, f.speed, f.slot, f.group = a.stance, a.velocity, a.radius, a.speed, int32(slot), a.group.index
		f.resting = a.mode == resting || a.mode == steered && a.velocity == geom.Vec{} && a.command == geom.Vec{}
		f.fixed = a.mode > walking || a.mode == resting && a.holdsGround
		f.placed, f.steered, f.blocked = a.placing == placed, a.mode == steered, a.reason == Blocked && a.barred
	}
}

// refresh makes the index that of the agents as they are now.
func (x *index) refresh(c *Crowd) {
	if x.stale || len(x.late) > 0 {
		x.fill(c)
	}
}

// mend is refresh for those who allow for late agents. It leaves as many as cost less than a fill.
func (x *index) mend(c *Crowd) {
	if x.stale || len(x.late)*len(x.late) > 1024+len(x.discs) {
		x.fill(c)
	}
}

// note is told of an agent that has been placed, moved or removed.
func (x *index) note(a *agent) { x.late = append(x.late, a.id.slot) }

// A span is a run of the index's discs.
type span struct{ from, to int32 }

// appendSpans appends runs that hold, once each, all discs whose rims come within reach of p.
func (x *index) appendSpans(spans []span, p geom.Vec, reach float64) []span {
	for i := range x.tiers {
		t := &x.tiers[i]
		starts := x.starts[t.first : t.first+t.mask+2]
		if starts[0] == starts[t.mask+1] {
			continue
		}
		corner := geom.V(reach+t.radius, reach+t.radius)
		// A window that would wrap round onto itself covers the whole tier.
		if side := float64(2*corner.X*t.perCell) + 2; !(side <= float64(t.stride)) || side*float64(t.stride) > float64(t.mask) {
			spans = append(spans, span{starts[0], starts[t.mask+1]})
			continue
		}
		left, top := t.cell(p.Sub(corner))
		right, bottom := t.cell(p.Add(corner))
		for row := top; row <= bottom; row++ {
			from, to := (row*t.stride+left)&t.mask, (row*t.stride+right)&t.mask
			if from > to {
				spans = append(spans, span{starts[from], starts[t.mask+1]})
				from = 0
			}
			spans = append(spans, span{starts[from], starts[to+1]})
		}
	}
	return spans
}

// isFree reports whether a disc would overlap nobody.
func (x *index) isFree(c *Crowd, d disc) bool {
	x.mend(c)
	overlaps := func(slot int32) bool {
		a := &c.agents[slot]
		return a.takesRoom() && d.overlaps(disc{a.at, a.radius})
	}
	var buffer [16]span
	for _, s := range x.appendSpans(buffer[:0], d.at, d.radius) {
		for i := s.from; i < s.to; i++ {
			if d.overlaps(x.discs[i]) && overlaps(x.slots[i]) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(x.late, overlaps)
}
