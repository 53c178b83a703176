package simulate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

const (
	// A run is cut off after defaultDuration seconds if its scenario names no
	// duration, and after longestDuration whatever it names.
	defaultDuration = 3600
	longestDuration = 24 * 3600
	// maxPoints limits the tracks of a run to about a gigabyte.
	maxPoints = 50_000_000
	// steppingOut is the time that agents have to get out from under a collider.
	steppingOut = 0.55
	never       = -1
)

// A trial is one playing of a scenario: its clock, what is still to happen, and its record.
type trial struct {
	Figures
	world    *scenario.World
	groups   []scenario.Group
	coming   []int // the groups that have yet to appear, soonest first
	events   []scenario.Event
	duration float64
	seed     uint64
	progress func(share float64) // may be nil

	tick        float64
	now         int     // in ticks
	calmFrom    float64 // when agents have had time to step out from under the last collider
	stages      []Stage
	tracks      []Track
	keepsPoints bool // tracks get their points
	pointsLeft  int  // how many more points may be kept
	discs       []disc
}

type disc struct {
	at     geom.Vec
	radius float64
	track  int
	deck   collider.ID
}

func newTrial(s *scenario.Scenario, groups []scenario.Group, keepPoints bool) (*trial, error) {
	world, err := s.World()
	if err != nil {
		return nil, err
	}
	t := &trial{
		Figures: Figures{Closest: math.Inf(1)},
		world:   world, groups: groups, events: s.Events,
		duration:    min(cmp.Or(s.Duration, defaultDuration), longestDuration),
		stages:      []Stage{{0, world.Snapshot()}},
		keepsPoints: keepPoints, pointsLeft: maxPoints,
	}
	for i, g := range groups {
		t.coming = append(t.coming, i)
		t.Agents += g.Count
	}
	slices.SortStableFunc(t.coming, func(a, b int) int { return cmp.Compare(groups[a].At, groups[b].At) })
	return t, nil
}

func (t *trial) time() float64 { return float64(t.now) * t.tick }

// isDue reports whether the clock has come to a time, give or take rounding.
func (t *trial) isDue(seconds float64) bool { return seconds <= t.time()+t.tick/1000 }

func (t *trial) hasMoreToCome() bool { return len(t.coming) > 0 || len(t.events) > 0 }

// catchUp carries out the events that are due, hands the new world to sync, and
// then hands each group that is due to spawn.
func (t *trial) catchUp(sync func(*collider.Snapshot) error, spawn func(group int) error) error {
	edited := false
	for ; len(t.events) > 0 && t.isDue(t.events[0].At); t.events = t.events[1:] {
		e := t.events[0]
		if err := t.world.Apply(e); err != nil {
			return err
		}
		if edited = true; e.Add != nil || e.AddRegion != nil || e.Move != "" {
			t.calmFrom = t.time() + steppingOut
		}
	}
	if edited {
		t.stages = append(t.stages, Stage{t.now, t.world.Snapshot()})
		if err := sync(t.world.Snapshot()); err != nil {
			return fmt.Errorf("at %.4g s: %w", t.time(), err)
		}
	}
	for ; len(t.coming) > 0 && t.isDue(t.groups[t.coming[0]].At); t.coming = t.coming[1:] {
		if err := spawn(t.coming[0]); err != nil {
			return fmt.Errorf("group %d: %w", t.coming[0]+1, err)
		}
	}
	return nil
}

// beginTrack returns the index of a new track that begins now.
func (t *trial) beginTrack(group int) int {
	t.tracks = append(t.tracks, Track{Group: group, FirstTick: t.now, Arrival: never})
	return len(t.tracks) - 1
}

// record notes where an agent is at this tick.
func (t *trial) record(track int, at geom.Vec, takesRoom bool) {
	k := &t.tracks[track]
	if t.keepsPoints {
		k.Points = append(k.Points, at)
		t.pointsLeft--
	}
	if takesRoom {
		t.discs = append(t.discs, disc{at: at, radius: t.groups[k.Group].Radius, track: track})
	}
}

// recordDeck adds to the last record the deck that the agent is on, in a world that has decks.
func (t *trial) recordDeck(track int, deck collider.ID) {
	if last := len(t.discs) - 1; last >= 0 && t.discs[last].track == track {
		t.discs[last].deck = deck
	}
	if t.keepsPoints && t.stages[0].World.HasDecks() {
		t.tracks[track].Decks = append(t.tracks[track].Decks, deck)
	}
}

// deckOf returns the deck of a name, or zero for the ground.
func (t *trial) deckOf(name string) collider.ID {
	deck, _ := t.world.Deck(name)
	return deck
}

// endTick is called once every agent has been recorded.
func (t *trial) endTick() error {
	if t.time() >= t.calmFrom {
		t.Closest = leastGap(t.discs, t.Closest)
	}
	t.discs, t.Elapsed = t.discs[:0], t.time()
	if t.progress != nil {
		t.progress(min(1, max(t.time()/t.duration, float64(t.figures().Arrived)/float64(t.Agents))))
	}
	if t.pointsLeft < 0 {
		return fmt.Errorf("the tracks have over %d points by %.4g s; use fewer agents or a shorter duration, or ask for neither tracks nor pictures",
			maxPoints, t.time())
	}
	return nil
}

// leastGap returns the least gap between two discs, or least if that is less. It sorts them.
func leastGap(discs []disc, least float64) float64 {
	slices.SortFunc(discs, func(a, b disc) int { return cmp.Compare(a.at.X-a.radius, b.at.X-b.radius) })
	for i, a := range discs {
		for _, b := range discs[i+1:] {
			if b.at.X-b.radius-(a.at.X+a.radius) >= least {
				break
			}
			if a.deck == b.deck && math.Abs(a.at.Y-b.at.Y)-a.radius-b.radius < least {
				least = min(least, a.at.Dist(b.at)-a.radius-b.radius)
			}
		}
	}
	return least
}

func (t *trial) figures() Figures {
	f := t.Figures
	for _, k := range t.tracks {
		if k.Arrival == never {
			continue
		}
		if f.Arrived++; f.Arrived == 1 || k.Arrival < f.First {
			f.First = k.Arrival
		}
		f.Last = max(f.Last, k.Arrival)
		f.Mean += (k.Arrival - f.Mean) / float64(f.Arrived)
	}
	return f
}
