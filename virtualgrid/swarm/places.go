package swarm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// maxDistances limits the distance fields of a swarm to a gigabyte.
const maxDistances = 1 << 28

func (s *Swarm) distancesTo(n node) *distances {
	if s.fields[n] == nil {
		s.fields[n] = newDistances(s.graph, n)
	}
	return s.fields[n]
}

func (s *Swarm) checkFields(count int) error {
	if count > maxDistances/max(1, s.graph.len()) {
		return fmt.Errorf("swarm: the distances to %d places from %d nodes need over a gigabyte; use a wider spacing, or fewer agents",
			count, s.graph.len())
	}
	return nil
}

// prepare makes the swarm ready to step after a change.
func (s *Swarm) prepare() error {
	if s.config.Method == LaCAM {
		s.handOutPlaces()
	}
	wanted := map[node]bool{}
	for _, a := range s.agents {
		wanted[a.goal], wanted[a.place] = true, true
	}
	maps.DeleteFunc(s.fields, func(n node, _ *distances) bool { return !wanted[n] })
	if err := s.checkFields(len(wanted)); err != nil {
		return err
	}
	s.plan, s.stumped, s.changed = nil, false, false
	return nil
}

// handOutPlaces gives each agent that stays a node of its own to end at.
func (s *Swarm) handOutPlaces() {
	taken := map[node]bool{}
	var goals []node
	sharers := map[node][]*agent{}
	for _, a := range s.agents {
		switch {
		case a.leaves():
		case a.at == a.place:
			taken[a.place] = true
		default:
			if sharers[a.goal] == nil {
				goals = append(goals, a.goal)
			}
			sharers[a.goal] = append(sharers[a.goal], a)
		}
	}
	// Whoever has a goal to itself gets it before any huddle spreads over it.
	goals = slices.DeleteFunc(goals, func(goal node) bool {
		alone := len(sharers[goal]) == 1 && !taken[goal]
		if alone {
			sharers[goal][0].place, taken[goal] = goal, true
		}
		return alone
	})
	for _, goal := range goals {
		s.placeAbout(goal, sharers[goal], taken)
	}
}

// placeAbout gives agents the nearest places to their goal that are not taken.
// The first to come gets the far side, so that few must pass those at rest.
func (s *Swarm) placeAbout(goal node, agents []*agent, taken map[node]bool) {
	var places []node
	for n := range s.graph.nearestFirst(goal) {
		if !taken[n] {
			if taken[n], places = true, append(places, n); len(places) == len(agents) {
				break
			}
		}
	}
	toGoal := s.distancesTo(goal)
	slices.SortStableFunc(agents, func(a, b *agent) int { return cmp.Compare(toGoal.from(a.at), toGoal.from(b.at)) })
	toLast := newDistances(s.graph, agents[len(agents)-1].at)
	slices.SortStableFunc(places, func(m, n node) int { return cmp.Compare(toLast.from(n), toLast.from(m)) })
	for i, a := range agents {
		a.place = places[i]
	}
}
