package survey

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridless/gridless"
)

// Doors returns the room that is left beside the body in each neck that the walks,
// or the first few of the scenario's own trips, go through. The least is first.
func (s *Survey) Doors(ctx context.Context) (rooms []float64, err error) {
	walks, err := s.Walks(ctx)
	if len(walks) == 0 {
		return nil, err
	}
	walks = slices.Clip(walks)
	for _, trip := range s.Scenario.Trips[:min(len(s.Scenario.Trips), surveyWalks/4)] {
		var path gridless.Path
		query, err := s.World.Query(trip)
		if err = cmp.Or(err, s.planners[s.Space].FindPath(&path, query), ctx.Err()); err != nil {
			return nil, err
		}
		walks = append(walks, WalkOf(path))
	}
	for _, neck := range s.Clearance(s.Bare).Necks {
		if room := neck.Room(s.Space.Radius()); room > 0 && slices.ContainsFunc(walks, func(w Walk) bool { _, ok := w.Crosses(neck); return ok }) {
			rooms = append(rooms, room)
		}
	}
	return rooms, nil
}

// A Chokepoint is a gap with the share of the walks that go through it.
type Chokepoint struct {
	Gap
	Share float64
	// walks are the indexes of those, in order.
	walks []int
}

// sharesTraffic reports whether two gaps take much the same walks, as those of one corridor do.
func (c Chokepoint) sharesTraffic(other Chokepoint) bool {
	both := 0
	for _, walk := range c.walks {
		if _, found := slices.BinarySearch(other.walks, walk); found {
			both++
		}
	}
	return 4*both > 3*max(len(c.walks), len(other.walks))
}

// traffic lists the necks that any walk goes through, the narrowest first.
func (s *Survey) traffic(ctx context.Context) (busy []Chokepoint, err error) {
	walks, err := s.Walks(ctx)
	if err != nil {
		return nil, err
	}
	for _, neck := range s.Clearance(s.Bare).Necks {
		var through []int
		for i, walk := range walks {
			if _, ok := walk.Crosses(neck); ok {
				through = append(through, i)
			}
		}
		if len(through) > 0 {
			busy = append(busy, Chokepoint{Gap{Neck: neck, Center: neck.Middle()}, float64(len(through)) / float64(len(walks)), through})
		}
	}
	return busy, ctx.Err()
}

// Chokepoints returns the few gaps, apart from each other, with the most traffic for their width.
func (s *Survey) Chokepoints(ctx context.Context) (chosen []Chokepoint, err error) {
	const most, leastShare = 5, 0.1
	busy, err := s.traffic(ctx)
	if err != nil {
		return nil, err
	}
	_, reached := s.Areas()
	across := math.Sqrt(reached)
	slices.SortStableFunc(busy, func(a, b Chokepoint) int { return cmp.Compare(b.Share/b.Len(), a.Share/a.Len()) })
	for _, c := range busy {
		// A gap is a chokepoint only if it takes twice its fair share of the traffic across the level.
		if len(chosen) == most || c.Share < max(leastShare, 2*c.Len()/across) && c.Share < 0.4 || c.Len() > across/4 {
			continue
		}
		c.Gap = s.Clearance(s.Bare).Gap(c.Neck)
		if !slices.ContainsFunc(chosen, func(other Chokepoint) bool {
			return other.Center.Dist(c.Center) < max(across/6, 2*c.Len()) || c.sharesTraffic(other)
		}) {
			chosen = append(chosen, c)
		}
	}
	return chosen, nil
}
