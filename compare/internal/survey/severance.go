package survey

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Severance is the widest ways from the starts, laid over the pieces that the body leaves of the ground.
type Severance struct {
	*Ways
	survey *Survey
	// pieces holds the piece that lies in a room, if any does. There is never more than one.
	pieces map[int]*Piece
	// behind holds for each neck of the forest the area of the level to which it is the widest way.
	behind map[Neck]float64
	// before holds the room from which each such neck is entered.
	before map[Neck]int
}

// Severance works out the widest ways from the starts.
func (s *Survey) Severance() (*Severance, error) {
	if s.severance != nil {
		return s.severance, nil
	}
	ways, err := s.Clearance(s.Bare).Ways(s.footholds, s.Space)
	if err != nil {
		return nil, err
	}
	v := &Severance{ways, s, map[int]*Piece{}, map[Neck]float64{}, map[Neck]int{}}
	for _, piece := range s.Pieces {
		for _, face := range piece.Faces {
			_, centroid := areaOf(face)
			v.pieces[ways.rooms.at(centroid)] = piece
		}
	}
	areas := map[int]float64{}
	for _, room := range slices.Backward(v.order) {
		if piece := v.pieces[room]; piece == nil || !piece.Void {
			areas[room] += v.rooms.all[room].area
		}
		if d := v.entry[room]; d.from != room {
			if areas[d.from] += areas[room]; d.neck != nil {
				v.behind[*d.neck], v.before[*d.neck] = v.behind[*d.neck]+areas[room], d.from
			}
		}
	}
	s.severance = v
	return v, nil
}

// Behind returns the area of all the ground to which a gap is the widest way.
func (v *Severance) Behind(gap Gap) float64 { return v.behind[gap.Neck] }

// GapBefore returns the gap that keeps the body from a point: on the widest way there, the
// narrowest since the last other piece of the level. It is false if no gap is to blame.
func (v *Severance) GapBefore(p geom.Vec) (Gap, bool) {
	own := v.survey.PieceAt(p)
	tooNarrow := func(neck Neck) bool { return neck.Fits() < v.survey.Space.Radius() }
	neck, found := v.narrowestBack(p, func(room int, narrowest Neck) bool {
		piece := v.pieces[room]
		return piece != nil && piece != own && piece.InLevel() && !v.survey.isNook(piece) && tooNarrow(narrowest)
	})
	if !found || !tooNarrow(neck) {
		return Gap{}, false
	}
	return v.Gap(neck), true
}

// IsFirst reports whether the body gets as far as a gap, with no other in its way.
func (v *Severance) IsFirst(gap Gap) bool {
	for d := v.entry[v.before[gap.Neck]]; d.from != d.to; d = v.entry[d.from] {
		if piece := v.pieces[d.to]; piece != nil && !v.survey.isNook(piece) {
			return piece.Reached
		}
	}
	return true
}

// isNook reports whether a piece is only where a passage widens, with room for a few bodies.
func (s *Survey) isNook(piece *Piece) bool {
	body := max(2*s.Space.Radius(), s.Stride())
	return !piece.Reached && len(piece.Places) == 0 && piece.Area < 4*body*body
}

// Ground behind a neck matters if it has room for so many squares of the neck's width, and is this share of the level.
const (
	roomyFactor = 6
	roomyShare  = 0.005
)

// Cramped returns the gaps that keep the body from more than a pocket of ground, in all of which it has no room to stand.
func (v *Severance) Cramped() (gaps []Gap) {
	holdsPiece := map[int]bool{}
	for _, room := range slices.Backward(v.order) {
		if v.pieces[room] != nil || holdsPiece[room] {
			holdsPiece[room], holdsPiece[v.entry[room].from] = true, true
		}
	}
	level, _ := v.survey.Areas()
	shut := map[int]bool{}
	for _, room := range v.order {
		d := v.entry[room]
		if shut[room] = shut[d.from]; shut[room] || holdsPiece[room] || d.neck == nil || d.neck.Fits() >= v.survey.Space.Radius() {
			continue
		}
		// A crack in a wall was never meant to lead anywhere.
		crack := d.neck.Len() < min(v.survey.Stride()/2, v.survey.Space.Radius())
		if shut[room] = true; !crack && v.isRoomy(*d.neck) && v.behind[*d.neck] >= roomyShare*level {
			gaps = append(gaps, v.Gap(*d.neck))
		}
	}
	return gaps
}

func (v *Severance) isRoomy(neck Neck) bool {
	side := max(neck.Len(), v.survey.Stride())
	return v.behind[neck] >= roomyFactor*side*side
}

// Bottlenecks returns the neck that limits the body which is to get everywhere, and
// the one that limits the body which is to get to every place; nil where none does.
// Everywhere is every place, and all the level's ground that is more than a pocket, as
// far as a start leads there without a body. It also reports whether any pocket was left out.
func (v *Severance) Bottlenecks() (everywhere, places *Neck, pockets bool) {
	narrow := func(limit **Neck, neck Neck) {
		if *limit == nil || neck.Len() < (*limit).Len() {
			*limit = &neck
		}
	}
	for _, place := range v.survey.Places {
		if neck, ok := v.Narrowest(place.approach); ok && place.Matters && (place.Piece == nil || !place.Piece.Void) {
			narrow(&places, neck)
		}
	}
	everywhere = places
	level, _ := v.survey.Areas()
	for _, neck := range v.Necks {
		if everywhere != nil && neck.Len() >= everywhere.Len()-v.space.Tolerance() {
			break
		}
		if area := v.behind[neck]; v.isRoomy(neck) && area >= roomyShare*level {
			return &neck, places, pockets
		} else if v.isRoomy(neck) || neck.Fits() < v.survey.Space.Radius() && area >= math.Pow(2*v.survey.Space.Radius(), 2) {
			pockets = true
		}
	}
	return everywhere, places, pockets
}
