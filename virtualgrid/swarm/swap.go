package swarm

// Pushing can't reorder two agents in a corridor. Where they must change places,
// one backs out to a fork and draws the other after it (Okumura, IJCAI 2023).

// swapPartner returns the agent that a, who wants to go to best, should draw
// back to a fork instead; or nobody.
func (p *pibt) swapPartner(a int32, best node) int32 {
	here := p.now[a]
	if best == here {
		return nobody
	}
	if b := p.holder[best]; b != nobody && p.next[b] == undecided && p.mustSwap(a, b, here, best) && p.canBackOut(best, here) {
		return b
	}
	// At the fork, a must let pass a follower who would shut it in again.
	for _, beside := range p.graph.neighbours(here) {
		if b := p.holder[beside]; b != nobody && beside != best && p.mustSwap(b, a, here, best) && p.canBackOut(best, here) {
			return b
		}
	}
	return nobody
}

// mustSwap reports whether pusher, from behind, would drive pushed along a
// corridor with no fork to a place from which pushed wants to come back.
func (p *pibt) mustSwap(pusher, pushed int32, behind, ahead node) bool {
	for p.leadsOn(pusher, behind, ahead) {
		exit, exits := p.exits(behind, ahead)
		if exits > 1 {
			return false
		}
		if exits == 0 {
			break
		}
		behind, ahead = ahead, exit
	}
	t := p.tasks[pusher]
	return p.leadsOn(pushed, ahead, behind) && (behind == t.goal.source && !t.leaves || p.leadsOn(pusher, behind, ahead))
}

// canBackOut reports whether the way from one node through the next comes to a fork.
func (p *pibt) canBackOut(from, through node) bool {
	for start := from; through != start; {
		exit, exits := p.exits(from, through)
		if exits != 1 {
			return exits > 1
		}
		from, through = through, exit
	}
	return false
}

// exits counts the ways on from a node, and returns one. A niche in which an
// agent is at home is no way on.
func (p *pibt) exits(from, at node) (exit node, count int) {
	for _, next := range p.graph.neighbours(at) {
		if next == from {
			continue
		}
		if a := p.holder[next]; a != nobody && p.tasks[a].goal.source == next && len(p.graph.neighbours(next)) == 1 {
			continue
		}
		exit = next
		count++
	}
	return exit, count
}
