package swarm

import "math"

// far is the distance of a node from which there is no way.
const far = math.MaxInt32

// distances holds the number of steps from nodes to one source. It is a
// breadth-first search that goes only as far as it has been asked.
type distances struct {
	graph  *graph
	source node
	steps  []int32 // one more than the distance; 0 until the search gets there
	queue  []node
}

func newDistances(g *graph, source node) *distances {
	d := &distances{graph: g, source: source, steps: make([]int32, g.len()), queue: []node{source}}
	d.steps[source] = 1
	return d
}

// from returns the number of steps from n to the source, or far.
func (d *distances) from(n node) int32 {
	if steps := d.steps[n]; steps != 0 {
		return steps - 1
	}
	return d.spreadTo(n)
}

func (d *distances) spreadTo(n node) int32 {
	queue, head := d.queue, 0
	for d.steps[n] == 0 && head < len(queue) {
		at := queue[head]
		for _, next := range d.graph.neighbours(at) {
			if d.steps[next] == 0 {
				d.steps[next] = d.steps[at] + 1
				queue = append(queue, next)
			}
		}
		// Only the frontier is kept, so a field costs little beyond its steps.
		if head++; head >= 64 && 2*head >= len(queue) {
			queue, head = queue[:copy(queue, queue[head:])], 0
		}
	}
	d.queue = queue[:copy(queue, queue[head:])]
	if d.steps[n] == 0 {
		return far
	}
	return d.steps[n] - 1
}
