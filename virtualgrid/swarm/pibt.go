package swarm

import (
	"math/rand/v2"
	"slices"
)

const (
	// nobody stands for no agent.
	nobody int32 = -1
	// undecided is the next node of an agent that has not chosen yet.
	undecided node = -2
)

// A task is what one agent wants of a search.
type task struct {
	goal *distances
	// leaves takes the agent off the grid in the step after it arrives.
	leaves bool
}

func (t task) doneAt(n node) bool { return n == nowhere || n == t.goal.source }

// pibt finds one step for all agents by priority inheritance with backtracking
// (Okumura et al., IJCAI 2019): an agent that wants a held node passes its priority
// to the holder, who must move off or refuse.
type pibt struct {
	graph         *graph
	tasks         []task
	random        *rand.PCG
	now, next     []node  // by agent
	holder, taker []int32 // by node: who is there now, and who will be
}

func newPIBT(g *graph, tasks []task, random *rand.PCG) *pibt {
	return &pibt{
		graph: g, tasks: tasks, random: random,
		next:   make([]node, len(tasks)),
		holder: slices.Repeat([]int32{nobody}, g.len()),
		taker:  slices.Repeat([]int32{nobody}, g.len()),
	}
}

// step returns where everyone goes from now, given the forced moves. Agents
// choose in the given order. The result is good until the next call.
func (p *pibt) step(now []node, order []int32, forced *constraint) ([]node, bool) {
	p.now = now
	for a, at := range now {
		if p.tasks[a].leaves && p.tasks[a].doneAt(at) {
			p.next[a] = nowhere
			continue
		}
		p.next[a], p.holder[at] = undecided, int32(a)
	}
	ok := true
	for ; ok && forced != nil; forced = forced.earlier {
		if ok = p.isOpen(forced.agent, forced.to); ok {
			p.take(forced.agent, forced.to)
		}
	}
	for _, a := range order {
		if ok && p.next[a] == undecided {
			ok = p.choose(a, nobody)
		}
	}
	for a, at := range now {
		if at != nowhere {
			p.holder[at] = nobody
		}
		if to := p.next[a]; to >= 0 {
			p.taker[to] = nobody
		}
	}
	return p.next, ok
}

func (p *pibt) take(a int32, to node) { p.next[a], p.taker[to] = to, a }

// isOpen reports whether a can step to a node without meeting, swapping with or
// crossing anyone who has already chosen.
func (p *pibt) isOpen(a int32, to node) bool {
	if p.taker[to] != nobody {
		return false
	}
	if b := p.holder[to]; b != nobody && b != a && p.next[b] == p.now[a] {
		return false
	}
	left, right, diagonal := p.graph.sides(p.now[a], to)
	return !diagonal || !p.goes(left, right) && !p.goes(right, left)
}

func (p *pibt) goes(from, to node) bool {
	return p.holder[from] != nobody && p.next[p.holder[from]] == to
}

// choose gives a its next node. If it fails, a stays where it is.
func (p *pibt) choose(a, pusher int32) bool {
	var buffer [maxDegree + 1]node
	options, here := p.options(buffer[:0], a, pusher), p.now[a]
	partner := p.swapPartner(a, options[0])
	if partner != nobody {
		slices.Reverse(options)
	}
	for i, to := range options {
		if !p.isOpen(a, to) {
			continue
		}
		p.take(a, to)
		if b := p.holder[to]; b != nobody && p.next[b] == undecided && !p.choose(b, a) {
			continue
		}
		if i == 0 && partner != nobody && p.next[partner] == undecided && p.isOpen(partner, here) {
			p.take(partner, here)
		}
		return true
	}
	p.take(a, here)
	return false
}

// options appends the nodes that a can be at next, nearest its goal first. Of
// equals it prefers one that is out of its pusher's way, then one that is empty.
func (p *pibt) options(options []node, a, pusher int32) []node {
	var keys [maxDegree + 1]uint64
	here, dice := p.now[a], p.random.Uint64()
	options = append(append(options, p.graph.neighbours(here)...), here)
	for i, to := range options {
		key := uint64(p.tasks[a].goal.from(to))<<16 | dice&0x7f
		dice >>= 7
		if pusher != nobody && p.leadsOn(pusher, here, to) {
			key |= 1 << 9
		}
		if p.holder[to] != nobody {
			key |= 1 << 8
		}
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], options[i] = keys[i-1], options[i-1]
		}
		keys[i], options[i] = key, to
	}
	return options
}

// leadsOn reports whether a step would bring a nearer its goal.
func (p *pibt) leadsOn(a int32, from, to node) bool {
	goal := p.tasks[a].goal
	return goal.from(to) < goal.from(from)
}
