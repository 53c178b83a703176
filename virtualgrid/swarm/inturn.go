package swarm

import (
	"cmp"
	"slices"
)

// maxTurnsBack is how often an agent goes back on its trail before it gives up
// and only waits. It is what makes every run end.
const maxTurnsBack = 16

// A trail keeps an agent that plans afresh at every step from stepping back and
// forth, as others open and close its way. To go back where it has been, it must
// first have stood and wanted to, and longer each time.
type trail struct {
	visits    map[node]int // for each node it has left, its turnsBack at that time
	turnsBack int
	wanting   int
}

// allows reports whether the agent may step to a node now, and whether it ever may.
func (t *trail) allows(to node) (now, ever bool) {
	if turns, been := t.visits[to]; !been || turns < t.turnsBack {
		t.wanting = 0
		return true, true
	}
	if t.turnsBack == maxTurnsBack {
		return false, false
	}
	if t.wanting++; t.wanting <= 2+t.turnsBack {
		return false, true
	}
	t.wanting = 0
	t.turnsBack++
	return true, true
}

func (t *trail) leave(n node) {
	if t.visits == nil {
		t.visits = map[node]int{}
	}
	t.visits[n] = t.turnsBack
}

// stepInTurn lets each agent plan and take one step, those nearest their goals
// first, so that a file of them moves as one.
func (s *Swarm) stepInTurn() (busy bool) {
	turns := slices.Clone(s.agents)
	slices.SortStableFunc(turns, func(a, b *agent) int {
		return cmp.Compare(s.distancesTo(a.goal).from(a.at), s.distancesTo(b.goal).from(b.at))
	})
	left := map[[2]node]bool{} // the steps taken so far
	for _, a := range turns {
		if a.moved = false; a.at == a.place {
			continue
		}
		to := s.nextNode(a)
		if a.at == a.place {
			busy = true // others may find that they are next to settle
		}
		if s.holder[to] != nil {
			continue
		}
		if one, other, diagonal := s.graph.sides(a.at, to); diagonal && (left[[2]node{one, other}] || left[[2]node{other, one}]) {
			continue
		}
		now, ever := a.trail.allows(to)
		if busy = busy || ever; now {
			left[[2]node{a.at, to}] = true
			a.trail.leave(a.at)
			s.holder[a.at], a.moved = nil, true
			s.put(a, to)
		}
	}
	return busy
}

// isSettled reports whether an agent has come to stay on a node.
func (s *Swarm) isSettled(n node) bool {
	a := s.holder[n]
	return a != nil && a.place == n && !a.leaves()
}

// nextNode plans an agent's way, and returns its first step: round all other
// agents if there is such a way, or else behind those that may yet move.
func (s *Swarm) nextNode(a *agent) node {
	a.place = a.goal
	taken := s.isSettled(a.goal) && !a.leaves()
	if taken {
		a.place = s.nextFreePlace(a)
	}
	step, ok := s.firstStep(a.at, a.place, func(n node) bool { return s.holder[n] != nil && n != a.place })
	if !ok {
		step, _ = s.firstStep(a.at, a.place, s.isSettled)
	}
	return step
}

// nextFreePlace returns the node nearest an agent's goal to which the settled
// leave it a way, and of equals the nearest to the agent.
func (s *Swarm) nextFreePlace(a *agent) node {
	g, toGoal, best := s.graph, s.distancesTo(a.goal), a.at
	var least int32
	for n := range g.nearestFirst(a.goal) {
		if least = toGoal.from(n); !s.isSettled(n) {
			break
		}
	}
	g.beginFlood(a.at)
	queue := append(s.pathing.queue[:0], a.at)
	for i := 0; i < len(queue) && toGoal.from(best) > least; i++ {
		for _, next := range g.neighbours(queue[i]) {
			if !s.isSettled(next) && g.mark(next) {
				if queue = append(queue, next); toGoal.from(next) < toGoal.from(best) {
					best = next
				}
			}
		}
	}
	s.pathing.queue = queue
	return best
}
