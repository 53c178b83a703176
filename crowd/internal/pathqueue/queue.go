// Package pathqueue is a crowd's planning: its planners, whose turn it is for a route, and
// the budget that spreads searches and syncs over ticks. Work is counted, in expansions
// of a search or what takes about as long, so that it is the same on every peer.
package pathqueue

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
)

// A Queue is all of one crowd's planning.
type Queue struct {
	// Make makes the game's own planners, and is nil if they are navmeshes with this Slack.
	Make  func(*collider.Snapshot, collider.Mover) (gridless.Planner, error)
	Slack float64

	Planners []*Planner
	// Searches holds one for each Lane.
	Searches [2]Search
	// Work and Launched count all work and searches so far.
	Work     int64
	Launched int

	// credit is the work that this tick may still do, or a debt. arrears is the work of
	// searches that could not be paused, which holds up only other searches.
	credit, arrears float64
	budget          float64

	// Both are by slot. Most agents need nothing, and the short list tells that quickly.
	requests []Request
	needs    []Need
	waiting  int // how many of them have a need
	turns    []turn
}

// A Need is how badly a route is wanted.
type Need uint8

// The needs, least first.
const (
	Nothing Need = iota
	Review       // there may be a better route
	Mending      // its route is broken or lost
	Order        // the game has given a new goal
)

// Lane returns the search that serves a need. Reviews have their own, so that they hold up nobody.
func (q *Queue) Lane(n Need) *Search {
	if n == Review {
		return &q.Searches[1]
	}
	return &q.Searches[0]
}

// A Request is what an agent waits for. It follows from the agent's state, so no save holds it.
type Request struct {
	Need     Need
	Priority int32
	// Age orders those of one need and priority, the least first.
	Age float64
	// It can't be served before a time, nor before its Planner has seen a Version of the world.
	NotBefore float64
	Version   int64
	Planner   *Planner
}

// Ask replaces the request of the agent in a slot.
func (q *Queue) Ask(slot int32, r Request) {
	if int(slot) >= len(q.requests) {
		q.requests = append(q.requests, make([]Request, int(slot)+1-len(q.requests))...)
		q.needs = append(q.needs, make([]Need, int(slot)+1-len(q.needs))...)
	}
	q.waiting += int(min(r.Need, 1)) - int(min(q.needs[slot], 1))
	if q.needs[slot] = r.Need; r.Need != Nothing {
		q.requests[slot] = r
	}
}

// IsIdle reports whether there is nothing to do for a world of some version.
func (q *Queue) IsIdle(version int64) bool {
	return q.waiting == 0 && !slices.ContainsFunc(q.Planners, func(p *Planner) bool { return p.Version != version })
}

const (
	// reviewShare is the share of a tick's work that reviews may have, or a busy crowd would always spend it all.
	reviewShare = 0.3
	// mostDebt is the work that may be owed, however much a search that can't be paused took.
	mostDebt = 32_000
	// In one span of fairSeconds in every fairPeriod, routes are mended by age alone.
	// Else a few of high priority who ask in every tick would keep the rest waiting for ever.
	fairSeconds, fairPeriod = 0.25, 4
)

// Grant begins a tick, with so much work to do. What the last one left is lost, and its debts are kept.
func (q *Queue) Grant(work float64) {
	q.budget = min(work, math.MaxInt32)
	q.credit = max(min(q.credit, 0), -mostDebt) + q.budget
	q.arrears = max(0, min(q.arrears, mostDebt)-q.budget)
}

// Spend charges for work.
func (q *Queue) Spend(work int64) {
	q.credit -= float64(work)
	q.Work += work
}

// Owe is Spend between two ticks, for the next to pay.
func (q *Queue) Owe(work int64) {
	q.credit = min(q.credit, 0)
	q.Spend(work)
}

func (q *Queue) borrow(work int64) {
	q.arrears += float64(work)
	q.Work += work
}

// Left returns the work that this tick still has for a need.
func (q *Queue) Left(n Need) int64 {
	if n == Review {
		return int64(math.Ceil(q.credit - float64((1-reviewShare)*q.budget)))
	}
	return int64(math.Ceil(q.credit))
}

// MayLaunch reports whether another search may begin.
func (q *Queue) MayLaunch() bool { return q.arrears < q.budget }

type turn struct {
	need           Need
	priority, slot int32
	age            float64
}

func (t turn) compare(u turn) int {
	switch {
	case t.need != u.need:
		return int(u.need) - int(t.need)
	case t.priority != u.priority:
		return int(u.priority - t.priority)
	case t.age != u.age:
		return cmp.Compare(t.age, u.age)
	}
	return int(t.slot - u.slot)
}

// Serve calls serve for each request that can be served now, in turn, while there is work left for it.
func (q *Queue) Serve(now float64, serve func(slot int32, n Need)) {
	// Thousands may wait, of whom a tick serves a few. So they are picked in batches, and not all sorted.
	after, isFair := turn{need: Order + 1}, int64(now/fairSeconds)%fairPeriod == fairPeriod-1
	for batch := 32; q.waiting > 0 && q.Left(Order) > 0; batch *= 2 {
		q.pick(now, after, batch, isFair)
		for _, t := range q.turns {
			if q.Left(t.need) <= 0 {
				return
			}
			serve(t.slot, t.need)
		}
		if len(q.turns) < batch {
			return
		}
		after = q.turns[batch-1]
	}
}

// pick fills q.turns with the first few that come after a turn, and notes which planners are waited for.
func (q *Queue) pick(now float64, after turn, count int, isFair bool) {
	q.turns = q.turns[:0]
	for slot, need := range q.needs {
		r := &q.requests[slot]
		if need == Nothing || now < r.NotBefore {
			continue
		}
		if r.Planner.Version < r.Version {
			r.Planner.awaited = max(r.Planner.awaited, r.Need)
			continue
		}
		t := turn{r.Need, r.Priority, int32(slot), r.Age}
		if need != Order && isFair {
			t.priority = 0
		}
		if len(q.turns) == count && t.compare(q.turns[count-1]) > 0 || t.compare(after) <= 0 {
			continue
		}
		place, _ := slices.BinarySearchFunc(q.turns, t, turn.compare)
		q.turns = slices.Insert(q.turns[:min(len(q.turns), count-1)], place, t)
	}
}

// Clone returns a queue that goes on just as this one would, once it has been asked the same.
func (q *Queue) Clone() Queue {
	twin := *q
	twin.Planners, twin.requests, twin.needs, twin.waiting, twin.turns = nil, nil, nil, 0, nil
	for _, p := range q.Planners {
		twin.Planners = append(twin.Planners, p.clone())
	}
	for i := range twin.Searches {
		twin.Searches[i].share()
	}
	return twin
}
