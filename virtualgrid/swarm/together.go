package swarm

import "slices"

// stepTogether takes the next step of LaCAM's plan, and makes one if need be.
func (s *Swarm) stepTogether() bool {
	if len(s.plan) == 0 {
		s.dropLeavers()
		if !s.stumped && slices.ContainsFunc(s.agents, func(a *agent) bool { return a.at != a.place }) {
			s.plan = s.search()
			s.stumped = len(s.plan) == 0
		}
	}
	if len(s.plan) == 0 {
		for _, a := range s.agents {
			a.moved = false
		}
		return false
	}
	for _, a := range s.agents {
		if a.at != nowhere {
			s.holder[a.at] = nil
		}
	}
	for i, to := range s.plan[0] {
		a := s.agents[i]
		if a.moved, a.at = to != a.at, to; to != nowhere {
			s.holder[to] = a
		}
	}
	s.plan = s.plan[1:]
	return true
}

func (s *Swarm) search() [][]node {
	tasks, start := make([]task, len(s.agents)), make([]node, len(s.agents))
	for i, a := range s.agents {
		tasks[i], start[i] = task{s.distancesTo(a.place), a.leaves()}, a.at
	}
	return findSteps(s.graph, tasks, start, s.random, s.config.Budget)
}
