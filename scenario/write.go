package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/keys"
)

// WriteJSON writes s as a scenario file that refers to no other, and reads back
// to the same world, trips and events, bit for bit. It leaves out each
// [Object] and the [Editor], which lead back to the level. On an error in s, such as a
// number that is not finite, nothing is written.
func (s *Scenario) WriteJSON(w io.Writer) error {
	var out document
	out.value("version", formatVersion)
	optional(&out, "name", s.Name)
	optional(&out, "description", s.Description)
	out.value("bounds", rectJSON(s.Bounds))
	if s.View.Isometric {
		out.value("view", "isometric")
	}
	optional(&out, "tile", pointJSON(s.View.Tile))
	optional(&out, "origin", pointJSON(s.View.Origin))
	optional(&out, "radius", s.Radius)
	for i, kinds := range [][]collider.Kind{s.Passes, s.KeepsOff, s.KeepsTo} {
		if len(kinds) > 0 {
			out.value(keys.Mover[i], kinds)
		}
	}
	if s.ExpectReachable {
		out.value("expect", map[string]bool{"reachable": true})
	}
	list(&out, "floor", s.Floor, toShapeJSON)
	s.writeSheet(&out, "")
	s.writeDecks(&out)
	list(&out, "links", s.Links, toLinkJSON)
	list(&out, "places", s.Places, toPlaceJSON)
	if s.Waypoints != nil {
		out.open("waypoints", '{')
		list(&out, "nodes", s.Waypoints.Nodes, toNodeJSON)
		list(&out, "edges", s.Waypoints.Edges, func(e Edge) edgeJSON { return edgeJSON(e) })
		out.close('}')
	}
	list(&out, "trips", s.Trips, toTripJSON)
	list(&out, "groups", s.Groups, s.toGroupJSON)
	list(&out, "events", s.Events, toEventJSON)
	optional(&out, "duration", s.Duration)
	if out.err == nil {
		_, out.err = fmt.Fprintf(w, "{%s\n}\n", out.text)
	}
	if out.err != nil {
		return fmt.Errorf("scenario: writing %q: %w", s.Name, out.err)
	}
	return nil
}

// writeSheet writes the colliders and regions of a deck, or of the ground.
func (s *Scenario) writeSheet(out *document, deck string) {
	list(out, "colliders", slices.DeleteFunc(slices.Clone(s.Colliders), func(c Collider) bool { return c.Deck != deck }), toColliderJSON)
	list(out, "regions", slices.DeleteFunc(slices.Clone(s.Regions), func(r Region) bool { return r.Deck != deck }), toRegionJSON)
}

type seamJSON struct {
	From pointJSON `json:"from"`
	To   pointJSON `json:"to"`
	Onto string    `json:"onto,omitempty"`
}

func (s *Scenario) writeDecks(out *document) {
	if len(s.Decks) == 0 {
		return
	}
	out.open("decks", '[')
	for _, deck := range s.Decks {
		out.open("", '{')
		out.value("name", deck.Name)
		if h := deck.Height; h.From != h.To {
			out.value("height", [2][3]float64{{h.From.X, h.From.Y, h.AtFrom}, {h.To.X, h.To.Y, h.AtTo}})
		} else {
			optional(out, "height", h.AtFrom)
		}
		list(out, "floor", deck.Floor, toShapeJSON)
		list(out, "seams", deck.Seams, func(seam Seam) seamJSON { return seamJSON{pointJSON(seam.From), pointJSON(seam.To), seam.Onto} })
		s.writeSheet(out, deck.Name)
		out.close('}')
	}
	out.close(']')
}

// decksJSON is the sheets of two ends.
type decksJSON struct {
	FromDeck string `json:"fromDeck,omitempty"`
	ToDeck   string `json:"toDeck,omitempty"`
}

type pointJSON geom.Vec

func (p pointJSON) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{p.X, p.Y}) }

func pointsJSON(points []geom.Vec) [][2]float64 {
	out := make([][2]float64, len(points))
	for i, p := range points {
		out[i] = p.Point()
	}
	return out
}

func rectJSON(r geom.Rect) []float64 { return []float64{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

type shapeJSON struct {
	Name    string         `json:"name,omitempty"`
	Box     []float64      `json:"box,omitempty"`
	Circle  []float64      `json:"circle,omitempty"`
	Polygon [][2]float64   `json:"polygon,omitempty"`
	Holes   [][][2]float64 `json:"holes,omitempty"`
	Wall    [][2]float64   `json:"wall,omitempty"`
	Width   float64        `json:"width,omitempty"`
	Parts   []shapeJSON    `json:"parts,omitempty"`
	Cost    float64        `json:"cost,omitempty"`
	Kind    collider.Kind  `json:"kind,omitempty"`
	Role    Role           `json:"role,omitempty"`
}

func toShapeJSON(shape collider.Shape) shapeJSON {
	var whole shapeJSON
	for _, part := range shape.Parts() {
		whole.Parts = append(whole.Parts, toPartJSON(part))
	}
	if len(whole.Parts) == 1 {
		return whole.Parts[0]
	}
	return whole
}

func toPartJSON(part collider.Part) shapeJSON {
	switch part.Form {
	case collider.CircleForm:
		return shapeJSON{Circle: []float64{part.Points[0].X, part.Points[0].Y, part.Radius}}
	case collider.WallForm:
		return shapeJSON{Wall: pointsJSON(part.Points), Width: 2 * part.Radius}
	}
	box := geom.BoundsOf(part.Points...)
	if corners := box.Corners(); len(part.Holes) == 0 && slices.Equal(part.Points, corners[:]) {
		return shapeJSON{Box: rectJSON(box)}
	}
	polygon := shapeJSON{Polygon: pointsJSON(part.Points)}
	for _, hole := range part.Holes {
		polygon.Holes = append(polygon.Holes, pointsJSON(hole))
	}
	return polygon
}

func toColliderJSON(c Collider) shapeJSON {
	out := toShapeJSON(c.Shape)
	out.Name, out.Kind, out.Role = c.Name, c.Kind, c.Role
	return out
}

func toRegionJSON(r Region) shapeJSON {
	out := toShapeJSON(r.Shape)
	out.Name, out.Cost, out.Kind = r.Name, r.Cost, r.Kind
	return out
}

type linkJSON struct {
	Name    string        `json:"name,omitempty"`
	From    pointJSON     `json:"from"`
	To      pointJSON     `json:"to"`
	Cost    *float64      `json:"cost,omitempty"`
	Seconds float64       `json:"seconds,omitempty"`
	OneWay  bool          `json:"oneWay,omitempty"`
	Kind    collider.Kind `json:"kind,omitempty"`
	decksJSON
}

func toLinkJSON(l Link) linkJSON {
	out := linkJSON{decksJSON: decksJSON{l.FromDeck, l.ToDeck}, Name: l.Name, From: pointJSON(l.From), To: pointJSON(l.To), OneWay: l.OneWay, Kind: l.Kind}
	out.Seconds = l.Seconds
	if l.Free || l.Cost != 0 {
		out.Cost = new(l.Price())
	}
	return out
}

type placeJSON struct {
	Name  string     `json:"name,omitempty"`
	At    pointJSON  `json:"at"`
	Area  []float64  `json:"area,omitempty"`
	Role  Role       `json:"role,omitempty"`
	Shape *shapeJSON `json:"shape,omitempty"`
	Deck  string     `json:"deck,omitempty"`
}

func toPlaceJSON(p Place) placeJSON {
	out := placeJSON{Name: p.Name, At: pointJSON(p.At), Role: p.Role, Deck: p.Deck}
	if p.Shape != nil {
		out.Shape = new(toShapeJSON(*p.Shape))
	}
	if p.Area != (geom.Rect{}) {
		out.Area = rectJSON(p.Area)
	}
	return out
}

type nodeJSON struct {
	Name     string       `json:"name,omitempty"`
	At       pointJSON    `json:"at"`
	Shape    *shapeJSON   `json:"shape,omitempty"`
	Cost     float64      `json:"cost,omitempty"`
	Boundary [][2]float64 `json:"boundary,omitempty"`
	Disabled bool         `json:"disabled,omitempty"`
	Estimate *float64     `json:"estimate,omitempty"`
}

func toNodeJSON(n Node) nodeJSON {
	out := nodeJSON{Name: n.Name, At: pointJSON(n.At), Cost: n.Cost, Boundary: pointsJSON(n.Boundary), Disabled: n.Disabled, Estimate: n.Estimate}
	if n.Shape != nil {
		out.Shape = new(toShapeJSON(*n.Shape))
	}
	return out
}

type edgeJSON struct {
	From   int     `json:"from"`
	To     int     `json:"to"`
	Cost   float64 `json:"cost,omitempty"`
	OneWay bool    `json:"oneWay,omitempty"`
}

// A goalJSON is written as its target's name or, if it has none, as a point.
type goalJSON struct {
	at     geom.Vec
	target string
}

func (g goalJSON) MarshalJSON() ([]byte, error) {
	if g.target != "" {
		return encode(g.target)
	}
	return pointJSON(g.at).MarshalJSON()
}

type tripJSON struct {
	Name       string                    `json:"name,omitempty"`
	From       pointJSON                 `json:"from"`
	To         goalJSON                  `json:"to"`
	Costs      map[collider.Kind]float64 `json:"costs,omitempty"`
	Forbid     []collider.Kind           `json:"forbid,omitempty"`
	Only       []collider.Kind           `json:"only,omitempty"`
	Expect     expectJSON                `json:"expect,omitzero"`
	GridLength float64                   `json:"gridLength,omitempty"`
	decksJSON
}

type expectJSON struct {
	Status    string   `json:"status,omitempty"`
	MaxTravel *float64 `json:"maxTravel,omitempty"`
	MaxCost   *float64 `json:"maxCost,omitempty"`
	MaxExcess *float64 `json:"maxExcess,omitempty"`
	Planners  []string `json:"planners,omitempty"`
}

func toTripJSON(t Trip) tripJSON {
	out := tripJSON{decksJSON: decksJSON{t.FromDeck, t.ToDeck}, Name: t.Name, From: pointJSON(t.From), To: goalJSON{t.To, t.Target}, Expect: expectJSON(t.Expect), GridLength: t.GridLength}
	if t.Rules != nil {
		out.Costs, out.Forbid, out.Only = t.Rules.Costs, t.Rules.Forbid, t.Rules.Only
	}
	return out
}

type groupJSON struct {
	Name      string          `json:"name,omitempty"`
	Count     int             `json:"count"`
	From      pointJSON       `json:"from"`
	To        *goalJSON       `json:"to,omitempty"`
	Speed     float64         `json:"speed,omitempty"`
	Radius    float64         `json:"radius,omitempty"`
	At        float64         `json:"at,omitempty"`
	Leave     bool            `json:"leave,omitempty"`
	Passes    []collider.Kind `json:"passes,omitzero"`
	KeepsOff  []collider.Kind `json:"keepsOff,omitzero"`
	KeepsTo   []collider.Kind `json:"keepsTo,omitzero"`
	Formation *formationJSON  `json:"formation,omitempty"`
	Priority  int             `json:"priority,omitempty"`
	Orders    *ordersJSON     `json:"orders,omitempty"`
	decksJSON
}

type formationJSON struct {
	Shape   string       `json:"shape,omitempty"`
	Slots   [][2]float64 `json:"slots,omitempty"`
	Spacing float64      `json:"spacing,omitempty"`
	Facing  pointJSON    `json:"facing,omitzero"`
}

func (s *Scenario) toGroupJSON(g Group) groupJSON {
	// A list is written, even if empty, where it is not the one that the group would inherit.
	differing := func(own, inherited []collider.Kind) []collider.Kind {
		if slices.Equal(own, inherited) {
			return nil
		}
		return append([]collider.Kind{}, own...)
	}
	mover := cmp.Or(g.Mover, &collider.Mover{})
	out := groupJSON{
		decksJSON: decksJSON{g.FromDeck, g.ToDeck},
		Name:      g.Name, Count: g.Count, From: pointJSON(g.From), To: &goalJSON{g.To, g.Target},
		Speed: g.Speed, Radius: g.Radius, At: g.At, Leave: g.Leave, Priority: g.Priority,
		Passes: differing(mover.Passes, s.Passes), KeepsOff: differing(mover.KeepsOff, s.KeepsOff), KeepsTo: differing(mover.KeepsTo, s.KeepsTo),
	}
	out.addOrders(g.Orders)
	if f := g.Formation; f != nil {
		out.Formation = &formationJSON{f.Shape, pointsJSON(f.Slots), f.Spacing, pointJSON(f.Facing)}
	}
	return out
}

type eventJSON struct {
	At        float64    `json:"at"`
	Add       *shapeJSON `json:"add,omitempty"`
	AddRegion *shapeJSON `json:"addRegion,omitempty"`
	AddLink   *linkJSON  `json:"addLink,omitempty"`
	Remove    string     `json:"remove,omitempty"`
	Move      string     `json:"move,omitempty"`
	By        *pointJSON `json:"by,omitempty"`
}

func toEventJSON(e Event) eventJSON {
	out := eventJSON{At: e.At, Remove: e.Remove, Move: e.Move}
	switch {
	case e.Add != nil:
		out.Add = new(toColliderJSON(*e.Add))
	case e.AddRegion != nil:
		out.AddRegion = new(toRegionJSON(*e.AddRegion))
	case e.AddLink != nil:
		out.AddLink = new(toLinkJSON(*e.AddLink))
	case e.Move != "":
		out.By = new(pointJSON(e.By))
	}
	return out
}
