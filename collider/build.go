package collider

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/overlay"
	"github.com/gridless/gridless/internal/geometry/site"
)

// solidLayer holds all that blocks. A region's layer, and its label, is its slot plus one.
const solidLayer = 0

// newSpace builds a space, from an earlier one of that radius if it can.
func newSpace(snapshot *Snapshot, radius float64, earlier *Space) (*Space, error) {
	s := &Space{snapshot: snapshot, frame: snapshot.frame, radius: radius}
	var m *mesh.Mesh
	if earlier != nil && earlier.snapshot.basis == snapshot.basis {
		s.rim = earlier.rim
		m = s.patch(earlier)
	} else {
		s.rim = s.newRim()
	}
	if s.patched = m != nil; !s.patched {
		outline, err := s.outline(nil)
		if err == nil {
			m, err = mesh.Build(s.frame, outline)
		}
		if err != nil {
			return nil, fmt.Errorf("collider: %w", err)
		}
	}
	own := *m
	own.ThinWalls = snapshot.thin > 0 && radius == 0
	s.site = &site.Site[ID]{Mesh: &own, Approaches: s.approaches}
	s.holder = site.Hold(s.site)
	s.listTerrains()
	s.listLinks()
	for _, terrain := range s.cheapest {
		s.site.Kinds = append(s.site.Kinds, terrain.Kind)
	}
	for _, link := range s.site.Links {
		s.site.Kinds = append(s.site.Kinds, link.Kind)
	}
	slices.Sort(s.site.Kinds)
	s.site.Kinds = slices.Compact(s.site.Kinds)
	return s, nil
}

// A rim is the curves that the bounds and the floor give. They wind backward
// round free ground, which is thus where their sum with depth is 0.
type rim struct {
	curves [][]contour.Vertex
	bounds []geom.Rect
	depth  int32
}

func (s *Space) newRim() *rim {
	r := &rim{depth: 1}
	inner := s.frame.Bounds.Grow(-s.radius / s.frame.Step)
	inner = geom.Rect{
		Min: geom.V(math.Ceil(inner.Min.X), math.Ceil(inner.Min.Y)),
		Max: geom.V(math.Floor(inner.Max.X), math.Floor(inner.Max.Y)),
	}
	if !(inner.Min.X < inner.Max.X && inner.Min.Y < inner.Max.Y) {
		return r
	}
	add := func(curve []contour.Vertex) {
		r.curves, r.bounds = append(r.curves, slices.Clone(curve)), append(r.bounds, boundsOfCurve(curve))
	}
	var box []contour.Vertex
	given := s.snapshot.bounds.Corners()
	for i, corner := range inner.Corners() {
		if box = append(box, contour.Vertex{At: corner}); s.radius == 0 {
			box[i].Given = &given[i]
		}
	}
	slices.Reverse(box)
	add(box)
	if len(s.snapshot.floor) > 0 {
		r.depth++
		var p pen
		for i := range s.snapshot.offFloor {
			if curve := p.draw(s.frame, &s.snapshot.offFloor[i], s.radius, lattice.Skin); len(curve) > 0 {
				add(curve)
			}
		}
	}
	return r
}

func boundsOfCurve(curve []contour.Vertex) geom.Rect {
	bounds := geom.BoundsOf(curve[0].At)
	for _, v := range curve {
		bounds = bounds.Union(geom.Rect{Min: v.At, Max: v.At})
	}
	return bounds
}

// A pen holds the memory for drawing curves.
type pen struct{ curve, spare []contour.Vertex }

// draw returns a stroke's curve, which is good until the next call.
func (p *pen) draw(frame *lattice.Frame, stroke *contour.Stroke, radius, skin float64) []contour.Vertex {
	// A radius that no world could hold need not be drawn to scale.
	p.curve = stroke.Grow(p.curve[:0], min(radius/frame.Step, 2*lattice.Limit), skin)
	p.curve = contour.Clip(p.curve, frame.Guard, &p.spare)
	return p.curve
}

// marginOf returns what an item is grown by: the agent's radius is for colliders only.
func (s *Space) marginOf(it *item) float64 {
	if it.id.role == colliderRole {
		return s.radius
	}
	return 0
}

// reach bounds, in world units, how far a curve lies outside its item's bounds.
func (s *Space) reach() float64 {
	return float64(s.radius*oversize) + float64(4*(lattice.Skin+2*maxDepth)*s.frame.Step)
}

// outline unites all shapes. Given a window, it is right only within that.
func (s *Space) outline(window *lattice.Box) (mesh.Outline, error) {
	if len(s.rim.curves) == 0 {
		return mesh.Outline{}, nil
	}
	var (
		sheet contour.Sheet
		thin  []bool
		p     pen
	)
	view := s.frame.Guard
	if window != nil {
		view = window.Grow(lattice.Skin).Rect()
	}
	add := func(curve []contour.Vertex, layer int32, isThin bool) {
		if window != nil {
			curve = contour.Shortcut(curve, view)
		}
		sheet.Add(curve, layer)
		for range curve {
			thin = append(thin, isThin)
		}
	}
	for i, curve := range s.rim.curves {
		if s.rim.bounds[i].Intersects(view) {
			p.curve = append(p.curve[:0], curve...)
			add(p.curve, solidLayer, false)
		}
	}
	for role, tree := range s.snapshot.trees {
		tree.search(s.frame.RectOut(view).Grow(s.reach()), func(it *item) bool {
			for i := range it.strokes {
				add(p.draw(s.frame, &it.strokes[i], s.marginOf(it), it.skin()), int32(role)*(it.id.slot+1), it.strokes[i].Thin)
			}
			return true
		})
	}
	m, err := sheet.Overlay(overlay.Options{Label: s.label})
	if err != nil {
		return mesh.Outline{}, err
	}
	outline := mesh.Outline{Vertices: m.Vertices, Lines: make([]mesh.Line, len(m.Borders))}
	for i, border := range m.Borders {
		line := &outline.Lines[i]
		line.Border = border
		if source := m.Source[border.A]; source != overlay.NoSource {
			line.Given, line.Thin = sheet.Given[source], thin[source]
		}
	}
	return outline, nil
}

// label names an area: solid, or the latest region over it, or open ground.
func (s *Space) label(windings []overlay.Winding) int32 {
	solid, top, latest := s.rim.depth, int32(0), uint64(0)
	for _, w := range windings {
		if w.Layer == solidLayer {
			solid += w.Count
		} else if serial := s.snapshot.tables[regionRole].items.Get(w.Layer - 1).id.serial; w.Count > 0 && serial > latest {
			top, latest = w.Layer, serial
		}
	}
	if solid > 0 {
		return mesh.Solid
	}
	return top
}

func (s *Space) listTerrains() {
	regions := &s.snapshot.tables[regionRole]
	ground := site.Terrain{Kind: string(Ground), Cost: 1}
	s.site.Terrains = make([]site.Terrain, regions.end+1)
	s.site.Terrains[0], s.cheapest = ground, []site.Terrain{ground}
	s.blur = lattice.Tolerance + 2*lattice.Skin
	listed := map[Kind]int{Ground: 0}
	for it := range regions.all {
		terrain := site.Terrain{Kind: string(it.region.Kind), Cost: it.region.Cost}
		s.site.Terrains[it.id.slot+1] = terrain
		s.blur = max(s.blur, lattice.Tolerance+float64(2*it.skin()))
		if i, known := listed[it.region.Kind]; known {
			s.cheapest[i].Cost = min(s.cheapest[i].Cost, terrain.Cost)
		} else {
			listed[it.region.Kind], s.cheapest = len(s.cheapest), append(s.cheapest, terrain)
		}
	}
}

func (s *Space) listLinks() {
	for it := range s.snapshot.tables[linkRole].all {
		var from, to footing
		entries, exits := s.footing(&from, it.link.From), s.footing(&to, it.link.To)
		for _, entry := range entries {
			for _, exit := range exits {
				link := site.Link[ID]{
					ID: it.id, Kind: string(it.link.Kind), Price: it.link.Price(),
					From: it.link.From, To: it.link.To, Entry: entry, Exit: exit,
				}
				if s.site.Links = append(s.site.Links, link); !it.link.OneWay {
					link.From, link.To, link.Entry, link.Exit = link.To, link.From, exit, entry
					s.site.Links = append(s.site.Links, link)
				}
			}
		}
	}
}
