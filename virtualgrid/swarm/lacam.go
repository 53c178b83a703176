package swarm

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A configuration is where every agent is at one time: a state of LaCAM's search
// (Okumura, AAAI 2023).
type configuration struct {
	at     []node
	parent *configuration
	twin   *configuration // another with the same hash
	order  []int32        // the agents still on the grid, longest away from their goals first
	left   int            // the sum of the distances to the goals
	// untried holds the sets of forced moves with which no successor has been
	// sought yet. They grow by one agent at a time, so in the end every
	// successor is found.
	untried []*constraint
}

// A constraint is the last of a list of moves that a step must include.
type constraint struct {
	earlier *constraint
	count   int32
	agent   int32
	to      node
}

// search is a depth-first search over configurations, which asks pibt for one
// successor at a time.
type search struct {
	*pibt
	seen map[uint64]*configuration
}

// findSteps returns the configurations, start left out, that bring every agent to
// its goal. If there are none, or the budget of moves runs out, it returns those
// that bring them nearest. Every goal must be connected to its agent.
func findSteps(g *graph, tasks []task, start []node, random *rand.PCG, budget int) [][]node {
	s := search{newPIBT(g, tasks, random), map[uint64]*configuration{}}
	best := s.visit(start, nil)
	stack := []*configuration{best}
	for best.left > 0 && len(stack) > 0 && budget > 0 {
		top := stack[len(stack)-1]
		if len(top.untried) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		budget -= len(tasks) + configurationCost
		if next, ok := s.step(top.at, top.order, s.nextConstraint(top)); ok {
			found := s.visit(next, top)
			stack = append(stack, found)
			if found.left < best.left {
				best = found
			}
		}
	}
	var steps [][]node
	for ; best.parent != nil; best = best.parent {
		steps = append(steps, best.at)
	}
	slices.Reverse(steps)
	return steps
}

// configurationCost is the memory that a try takes whatever the number of agents,
// counted in moves.
const configurationCost = 32

// nextConstraint takes the next set of forced moves to try, and queues its extensions.
func (s *search) nextConstraint(f *configuration) *constraint {
	forced, count := f.untried[0], int32(0)
	f.untried = f.untried[1:]
	if forced != nil {
		count = forced.count
	}
	if int(count) < len(f.order) {
		a := f.order[count]
		options := append(slices.Clone(s.graph.neighbours(f.at[a])), f.at[a])
		first := int(s.random.Uint64() % uint64(len(options)))
		for i := range options {
			f.untried = append(f.untried, &constraint{forced, count + 1, a, options[(first+i)%len(options)]})
		}
	}
	return forced
}

// visit returns the configuration with the given nodes, and makes it if it is new.
func (s *search) visit(at []node, parent *configuration) *configuration {
	var hash uint64
	for _, n := range at {
		hash = (hash ^ uint64(uint32(n))) * 0x9e3779b97f4a7c15
	}
	for f := s.seen[hash]; f != nil; f = f.twin {
		if slices.Equal(f.at, at) {
			return f
		}
	}
	f := &configuration{at: slices.Clone(at), parent: parent, twin: s.seen[hash], untried: []*constraint{nil}}
	s.seen[hash] = f
	f.order = s.orderOf(f)
	for _, a := range f.order {
		f.left += int(s.tasks[a].goal.from(at[a]))
	}
	return f
}

// orderOf keeps the parent's order, but sends those who are at their goals to the back.
func (s *search) orderOf(f *configuration) []int32 {
	var before []int32
	if f.parent != nil {
		before = f.parent.order
	} else {
		before = make([]int32, len(f.at))
		for a := range before {
			before[a] = int32(a)
		}
		slices.SortStableFunc(before, func(a, b int32) int {
			return cmp.Compare(s.tasks[b].goal.from(f.at[b]), s.tasks[a].goal.from(f.at[a]))
		})
	}
	order := make([]int32, 0, len(before))
	for _, a := range before {
		if !s.tasks[a].doneAt(f.at[a]) {
			order = append(order, a)
		}
	}
	for _, a := range before {
		if s.tasks[a].doneAt(f.at[a]) && !s.tasks[a].leaves {
			order = append(order, a)
		}
	}
	return order
}
