package swarm

import "slices"

// pathing is the scratch space of one agent's search.
type pathing struct {
	steps []int32 // by node, from the start
	first []node  // by node, the first step on the way there
	queue []node
	// open holds A*'s open nodes by g + h, which a step raises by 2 at most.
	open [3][]node
}

// firstStep returns the first step of a shortest way that keeps off blocked
// nodes, by the swarm's method. With no way, or none needed, it returns from.
func (s *Swarm) firstStep(from, to node, blocked func(node) bool) (node, bool) {
	if from == to {
		return from, true
	}
	p, g := &s.pathing, s.graph
	p.steps, p.first = slices.Grow(p.steps[:0], g.len())[:g.len()], slices.Grow(p.first[:0], g.len())[:g.len()]
	g.beginFlood(from)
	p.steps[from] = 0
	search := p.aStar
	if s.config.Method == BFS {
		search = p.breadthFirst
	}
	if !search(g, from, to, blocked) {
		return from, false
	}
	return p.first[to], true
}

func (p *pathing) extend(at, next node) {
	if p.steps[next], p.first[next] = p.steps[at]+1, p.first[at]; p.steps[at] == 0 {
		p.first[next] = next
	}
}

func (p *pathing) breadthFirst(g *graph, from, to node, blocked func(node) bool) bool {
	p.queue = append(p.queue[:0], from)
	for i := 0; i < len(p.queue); i++ {
		for _, next := range g.neighbours(p.queue[i]) {
			if blocked(next) || !g.mark(next) {
				continue
			}
			if p.extend(p.queue[i], next); next == to {
				return true
			}
			p.queue = append(p.queue, next)
		}
	}
	return false
}

func (p *pathing) aStar(g *graph, from, to node, blocked func(node) bool) bool {
	for i := range p.open {
		p.open[i] = p.open[i][:0]
	}
	priority := func(n node) int32 { return p.steps[n] + g.leastSteps(n, to) }
	least := priority(from)
	p.open[least%3] = append(p.open[least%3], from)
	for waiting := 1; waiting > 0; waiting-- {
		for len(p.open[least%3]) == 0 {
			least++
		}
		open := &p.open[least%3]
		at := (*open)[len(*open)-1]
		if *open = (*open)[:len(*open)-1]; at == to {
			return true
		}
		for _, next := range g.neighbours(at) {
			if !blocked(next) && (g.mark(next) || p.steps[at]+1 < p.steps[next]) {
				p.extend(at, next)
				p.open[priority(next)%3] = append(p.open[priority(next)%3], next)
				waiting++
			}
		}
	}
	return false
}
