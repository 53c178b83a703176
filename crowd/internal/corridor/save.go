package corridor

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/codec"
)

// An Archive codes corridors. Each is written where it is first met, and named by its number after that.
type Archive struct {
	codec.Codec
	// Sights holds the movers that destinations may name.
	Sights  []*collider.Mover
	read    []*Corridor
	written map[*Corridor]int32
}

// Corridor codes a corridor, or nil.
func (s *Archive) Corridor(p **Corridor) {
	number, known := s.written[*p]
	if !known && *p != nil {
		number = int32(len(s.written) + 1)
	}
	s.Int32s(&number)
	switch {
	case number == 0 || known:
	case !s.Reads():
		if s.written == nil {
			s.written = map[*Corridor]int32{}
		}
		s.written[*p] = number
		s.corridor(*p)
	case number > 0 && int(number) <= len(s.read):
		*p = s.read[number-1]
	default:
		s.Require(int(number) == len(s.read)+1, "it names corridor %d of %d", int(number), len(s.read))
		s.corridor(codec.Filled(p))
		s.read = append(s.read, *p)
	}
}

func (s *Archive) corridor(k *Corridor) {
	codec.List(s.Codec, &k.Stops, func(p *Stop) {
		s.Points(&p.At)
		s.Int32s(&p.Sheet)
		s.Sizes(&p.ToGo)
		s.Limits(&p.Cost, &p.Ceiling)
		s.Handle(&p.Link)
	})
	s.Destination(&k.Destination)
	s.outcome(&k.Outcome)
	s.Int32s(&k.Class)
	codec.Counter(s.Codec, &k.Version)
	count := len(k.Stops)
	s.Require(count > 0 && !k.Stops[count-1].rides(), "a corridor of %d stops has no proper end", count)
	if s.Reads() {
		k.bound()
	}
}

// Destination codes a destination.
func (s *Archive) Destination(d *Destination) {
	s.Vecs(&d.Point)
	s.Handle(&d.Deck)
	s.Handle(&d.Target)
	s.Sizes(&d.Reach)
	codec.Member(s.Codec, &d.Sight, s.Sights, true)
}

func (s *Archive) outcome(o *Outcome) {
	s.Bools(&o.Reached)
	s.Sizes(&o.Short)
}

// Route codes a route.
func (s *Archive) Route(r *Route) {
	s.Points(&r.Target, &r.End, &r.From, &r.Anchor)
	s.Vecs(&r.Via, &r.Goal, &r.Searched)
	s.Floats(&r.Beyond)
	s.Limits(&r.Ceiling, &r.EndCeiling)
	s.Bools(&r.Astray, &r.InSight)
	s.Int32s(&r.Next, &r.Last, &r.FromSheet, &r.EndSheet, &r.AnchorSheet)
	s.Corridor(&r.Corridor)
	s.outcome(&r.Outcome)
	codec.Counter(s.Codec, &r.Version)
	fits := r.Last == -1
	if r.Corridor != nil {
		fits = r.Last >= 0 && int(r.Last) < len(r.Corridor.Stops) && !r.IsLink(r.Last)
	}
	s.Require(fits && r.Next >= 0 && r.Next <= r.Last+1, "a route runs from stop %d to stop %d, which its corridor lacks", int(r.Next), int(r.Last))
	if s.Reads() && !s.Failed() {
		r.Boards = r.IsLink(r.Next)
	}
}

// Journal codes a journal.
func (s *Archive) Journal(j *Journal) {
	codec.List(s.Codec, (*[]Entry)(j), func(e *Entry) {
		codec.Counter(s.Codec, &e.Version)
		s.Limits(&e.Area.Min.X, &e.Area.Min.Y, &e.Area.Max.X, &e.Area.Max.Y)
		s.Bools(&e.Opens)
	})
}
