package swarm

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// An ID names an agent of one swarm. IDs count up from 1, and none is used twice.
type ID int

// A Goal is where agents are sent. Those who stay at one goal get the nodes nearest it.
type Goal struct {
	To geom.Vec
	// Leave takes an agent out of the swarm in the Step after it arrives.
	Leave bool
}

// State is what an agent is doing.
type State uint8

// The states of an agent.
const (
	// Arrived: it is at its goal, or at its place about it, or it has no goal.
	// With LaCAM it may yet step aside for another.
	Arrived State = iota
	// Moving: it moved in the last Step, and has not arrived.
	Moving
	// Waiting: it did not.
	Waiting
	// Unreachable: no steps lead to its goal. It goes as near as it can.
	Unreachable
)

// String returns "arrived", "moving", "waiting" or "unreachable".
func (s State) String() string {
	if s > Unreachable {
		return fmt.Sprintf("State(%d)", uint8(s))
	}
	return [...]string{"arrived", "moving", "waiting", "unreachable"}[s]
}

// A Body is an agent as it is now.
type Body struct {
	// At is the position of its node.
	At    geom.Vec
	State State
}

type agent struct {
	id      ID
	at      node
	order   Goal
	goal    node // the node for order.To, or the nearest to it that it can come to
	reaches bool // that node will do for the goal
	place   node // where it is to end, which is not goal if another has that
	moved   bool
	trail   trail
}

func (a *agent) leaves() bool { return a.order.Leave && a.reaches }

// ErrNoRoom is wrapped by the error for more agents than there are nodes.
var ErrNoRoom = errors.New("no room")

// Add puts an agent on the free node nearest a point, which is its goal until it gets another.
func (s *Swarm) Add(at geom.Vec) (ID, error) {
	ids, err := s.AddGroup(at, 1)
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

// AddGroup adds count agents on the free nodes that are the fewest steps from a
// point. If they don't all fit, it adds none.
func (s *Swarm) AddGroup(at geom.Vec, count int) ([]ID, error) {
	if !at.IsFinite() {
		return nil, fmt.Errorf("swarm: the agent is at %v, which is not finite", at)
	}
	if count < 0 {
		return nil, fmt.Errorf("swarm: the count is %d; it must be 0 or more", count)
	}
	var free []node
	if first := s.graph.nodeAt(at); first != nowhere && count > 0 {
		for n := range s.graph.nearestFirst(first) {
			if s.holder[n] == nil {
				if free = append(free, n); len(free) == count {
					break
				}
			}
		}
	}
	if len(free) < count {
		return nil, fmt.Errorf("swarm: %w at %v: %d of %d agents fit at spacing %g", ErrNoRoom, at, len(free), count, s.Spacing())
	}
	ids := make([]ID, count)
	for i, n := range free {
		s.lastID++
		a := &agent{id: s.lastID, order: Goal{To: s.graph.position(n)}, goal: n, place: n, reaches: true}
		s.put(a, n)
		ids[i], s.agents, s.changed = a.id, append(s.agents, a), true
	}
	return ids, nil
}

// Send gives agents a goal. On error, nobody's goal changes.
func (s *Swarm) Send(goal Goal, ids ...ID) error {
	if !goal.To.IsFinite() {
		return fmt.Errorf("swarm: the goal is at %v, which is not finite", goal.To)
	}
	for _, id := range ids {
		if _, err := s.find(id); err != nil {
			return err
		}
	}
	for _, id := range ids {
		if i, _ := s.find(id); s.agents[i].order != goal {
			s.agents[i].order = goal
			s.resolveGoal(s.agents[i])
		}
	}
	return nil
}

// resolveGoal finds the node for an agent's order.
func (s *Swarm) resolveGoal(a *agent) {
	a.goal, a.reaches = s.graph.goalFor(a.at, a.order.To)
	a.place, a.trail, s.changed = a.goal, trail{}, true
}

// Remove takes an agent out of the swarm.
func (s *Swarm) Remove(id ID) error {
	i, err := s.find(id)
	if err != nil {
		return err
	}
	s.holder[s.agents[i].at] = nil
	s.agents, s.changed = slices.Delete(s.agents, i, i+1), true
	return nil
}

func (s *Swarm) find(id ID) (int, error) {
	i, ok := slices.BinarySearchFunc(s.agents, id, func(a *agent, id ID) int { return cmp.Compare(a.id, id) })
	if !ok || s.agents[i].at == nowhere {
		return 0, fmt.Errorf("swarm: %w: there is no agent %d: it has left, was removed, or was never added", collider.ErrStale, id)
	}
	return i, nil
}

// Body returns an agent as it is now, or false if there is no such agent.
func (s *Swarm) Body(id ID) (Body, bool) {
	i, err := s.find(id)
	if err != nil {
		return Body{}, false
	}
	return s.bodyOf(s.agents[i]), true
}

// Bodies yields every agent, in the order of their IDs. The loop may send and remove agents.
func (s *Swarm) Bodies() iter.Seq2[ID, Body] {
	return func(yield func(ID, Body) bool) {
		for _, a := range slices.Clone(s.agents) {
			if body, ok := s.Body(a.id); ok && !yield(a.id, body) {
				return
			}
		}
	}
}

func (s *Swarm) bodyOf(a *agent) Body {
	b := Body{At: s.graph.position(a.at), State: Waiting}
	switch {
	case !a.reaches:
		b.State = Unreachable
	case a.at == a.place:
		b.State = Arrived
	case a.moved:
		b.State = Moving
	}
	return b
}

// StepsToGo returns the number of steps in which an agent would come to its goal
// if it were alone; to the nearest node, if it is [Unreachable].
func (s *Swarm) StepsToGo(id ID) (int, error) {
	i, err := s.find(id)
	if err != nil {
		return 0, err
	}
	a := s.agents[i]
	if s.fields[a.goal] == nil {
		if err := s.checkFields(len(s.fields) + 1); err != nil {
			return 0, err
		}
	}
	return int(s.distancesTo(a.goal).from(a.at)), nil
}
