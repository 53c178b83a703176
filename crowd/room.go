package crowd

import (
	"container/heap"
	"iter"
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// roomsAbout yields the places where an agent fits among the others, nearest to
// centre first, out to a limit. It spreads over the ground from the walkable
// point nearest centre, so no place is behind a wall. The caller may fill each
// place before it asks for the next.
func (c *Crowd) roomsAbout(centre geom.Vec, b *build, rules *collider.Rules, limit float64) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		start, ok := b.space.Nearest(centre)
		if !ok {
			return
		}
		probe := agent{build: b, rules: rules}
		confined := rules.Forbids() && probe.mayStand(start)
		for at := range spreadFrom(b.space, start, b.radius, limit) {
			if c.index.isFree(c.agents, disc{at, b.radius}) && (!confined || probe.mayStand(at)) && !yield(at) {
				return
			}
		}
	}
}

// spreadFrom yields points of the ground that is connected to start, nearest
// first. They lie on a triangular lattice on which discs of the radius pack
// with a little to spare, or on a wall where that cuts a step short.
func spreadFrom(space *collider.Space, start geom.Vec, radius, limit float64) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		if !yield(start) {
			return
		}
		var steps [6]geom.Vec
		for i := range steps {
			steps[i] = geom.V(1.05*radius, 0).Turn(float64(60 * i))
		}
		cell := func(p geom.Vec) geom.Vec {
			p = p.Sub(start).Scale(2.3 / radius)
			return geom.V(math.Round(p.X), math.Round(p.Y))
		}
		seen, front := map[geom.Vec]bool{{}: true}, &frontier{centre: start}
		for at := start; ; {
			for _, step := range steps {
				if next := space.Slide(at, step); !seen[cell(next)] && next.Dist(start) <= limit {
					seen[cell(next)] = true
					front.push(next)
				}
			}
			if front.Len() == 0 {
				return
			}
			if at = front.pop(); !yield(at) {
				return
			}
		}
	}
}

// frontier is a heap of points, by distance from its centre.
type frontier struct {
	centre geom.Vec
	points []geom.Vec
}

func (f *frontier) Len() int      { return len(f.points) }
func (f *frontier) Swap(i, j int) { f.points[i], f.points[j] = f.points[j], f.points[i] }
func (f *frontier) Less(i, j int) bool {
	return f.points[i].Dist(f.centre) < f.points[j].Dist(f.centre)
}
func (f *frontier) Push(x any) { f.points = append(f.points, x.(geom.Vec)) }
func (f *frontier) Pop() any {
	p := f.points[len(f.points)-1]
	f.points = f.points[:len(f.points)-1]
	return p
}
func (f *frontier) push(p geom.Vec) { heap.Push(f, p) }
func (f *frontier) pop() geom.Vec   { return heap.Pop(f).(geom.Vec) }
