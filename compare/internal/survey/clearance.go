package survey

import (
	"container/heap"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Clearance says how large a body gets where. Cut along its necks, the ground
// falls into rooms. A growing body loses its way between two points only at a
// neck, so the widest way through the graph of rooms is that of the largest body.
type Clearance struct {
	// Necks are all those up to a width that suits the level, the narrowest first.
	Necks []Neck

	// hairline is the width under which a neck is no door.
	hairline float64
	space    *collider.Space
	// rooms and doors are made when first asked for.
	rooms islands
	doors [][]door
}

// A door leads from one room to another, through a neck or, if that is nil, by a link.
type door struct {
	from, to int
	neck     *Neck
}

// Of doors as wide as each other, that which is met first goes first.
type queuedDoor struct {
	door
	width float64
	met   int
}

// Clearance returns that of a space with no body.
func (s *Survey) Clearance(bare *collider.Space) *Clearance {
	if c := s.clearances[bare]; c != nil {
		return c
	}
	outlines, corners, widest := bare.Outlines(), 1, s.Scenario.Radius
	for _, ring := range outlines {
		corners += len(ring)
	}
	for _, group := range s.Scenario.Groups {
		widest = max(widest, group.Radius)
	}
	// Within this limit of a corner lie some 100 others, if they are spread evenly.
	limit := max(4*s.Scenario.Bounds.Diagonal()/math.Sqrt(float64(corners)), 4*widest)
	s.clearances[bare] = &Clearance{Necks: necksOf(bare, outlines, limit), hairline: s.hairline(), space: bare}
	return s.clearances[bare]
}

func (c *Clearance) cutIntoRooms() error {
	if c.doors != nil {
		return nil
	}
	world, hair := c.space.Snapshot().Edit(), 3*c.space.Tolerance()
	for _, neck := range c.Necks {
		beyond := neck.B.Sub(neck.A).Unit().Scale(hair / 3)
		if _, err := world.Add(collider.Wall([]geom.Vec{neck.A.Sub(beyond), neck.B.Add(beyond)}, 0)); err != nil {
			return err
		}
	}
	cut, err := world.Snapshot().SpaceFor(c.space.Mover())
	if err != nil {
		return err
	}
	c.rooms = islandsOf(cut)
	c.doors = make([][]door, len(c.rooms.all))
	for i, neck := range c.Necks {
		if neck.Len() < c.hairline {
			continue
		}
		aside := neck.B.Sub(neck.A).Perp().Unit().Scale(hair)
		// Two necks can cross, but only at their middles.
		for _, share := range []float64{0.4, 0.6} {
			at := neck.A.Lerp(neck.B, share)
			if a, b := c.rooms.at(at.Add(aside)), c.rooms.at(at.Sub(aside)); a >= 0 && b >= 0 && a != b {
				c.doors[a], c.doors[b] = append(c.doors[a], door{a, b, &c.Necks[i]}), append(c.doors[b], door{b, a, &c.Necks[i]})
			}
		}
	}
	return nil
}

// Ways are the widest ways from some starts to every room: a maximum spanning forest.
type Ways struct {
	*Clearance
	// entry is the door by which each room is entered. That of a start leads from the room itself.
	entry map[int]door
	// order lists the rooms, each after the one from which it is entered.
	order []int
}

// Ways grows the forest from the first start, and then from each other one that is not
// yet in it. It takes the links that a body can stand on in the given space.
func (c *Clearance) Ways(starts []geom.Vec, body *collider.Space) (*Ways, error) {
	if err := c.cutIntoRooms(); err != nil {
		return nil, err
	}
	links := map[int][]door{}
	for _, link := range c.space.Snapshot().Links() {
		if a, b := c.rooms.at(link.From), c.rooms.at(link.To); a >= 0 && b >= 0 && body.Walkable(link.From) && body.Walkable(link.To) {
			if links[a] = append(links[a], door{from: a, to: b}); !link.OneWay {
				links[b] = append(links[b], door{from: b, to: a})
			}
		}
	}
	met, hair := 0, 10*c.space.Tolerance()
	w := &Ways{Clearance: c, entry: map[int]door{}}
	for _, start := range starts {
		room := c.rooms.at(start)
		if room < 0 {
			continue
		}
		for open := (&doorQueue{{door: door{from: room, to: room}}}); open.Len() > 0; {
			next := heap.Pop(open).(queuedDoor).door
			if _, entered := w.entry[next.to]; entered {
				continue
			}
			w.entry[next.to], w.order = next, append(w.order, next.to)
			for _, onward := range slices.Concat(c.doors[next.to], links[next.to]) {
				if _, entered := w.entry[onward.to]; !entered {
					width := math.Inf(1)
					if met++; onward.neck != nil {
						width = math.Round(onward.neck.Len() / hair)
					}
					heap.Push(open, queuedDoor{onward, width, met})
				}
			}
		}
	}
	return w, nil
}

// A doorQueue gives the widest door first.
type doorQueue []queuedDoor

func (q doorQueue) Len() int { return len(q) }
func (q doorQueue) Less(i, j int) bool {
	return q[i].width > q[j].width || q[i].width == q[j].width && q[i].met < q[j].met
}
func (q doorQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *doorQueue) Push(d any)   { *q = append(*q, d.(queuedDoor)) }
func (q *doorQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// Narrowest returns the narrowest neck on the widest way to a point. It is false
// if there is no way, or no neck on it.
func (w *Ways) Narrowest(p geom.Vec) (Neck, bool) {
	return w.narrowestBack(p, func(int, Neck) bool { return false })
}

// narrowestBack follows the way back from a point, until enough says so of a room and the narrowest neck so far.
func (w *Ways) narrowestBack(p geom.Vec, enough func(room int, narrowest Neck) bool) (narrowest Neck, found bool) {
	d, entered := w.entry[w.rooms.at(p)]
	for ; entered && d.from != d.to; d = w.entry[d.from] {
		// Of necks as narrow as each other, the one that the mover comes to first is blamed.
		if d.neck != nil && (!found || d.neck.Len() < narrowest.Len()+w.space.Tolerance()) {
			narrowest, found = *d.neck, true
		}
		if found && enough(d.from, narrowest) {
			break
		}
	}
	return narrowest, found
}
