package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

// A plot is a canvas that shows the ground through a view.
type plot struct {
	*canvas
	view
}

// A backdrop is a world in two layers. Heat and insides go between them, so
// that obstacles trim their edges.
type backdrop struct{ ground, obstacles *image.RGBA }

// With more colliders than this, only their common outline is drawn.
const maxOutlinedColliders = 300

// A sight is all that a backdrop depends on.
type sight struct {
	space *collider.Space
	view  view
	size  image.Point
	// whole is as in framing, and plain is set if the ground has room for the rulers' lines.
	whole, plain bool
	// banded is set if the ground too near a wall is to be shown.
	banded bool
	art    *Art
}

func (s sight) drawBackdrop(face *typeface) (backdrop, error) {
	space, v, size := s.space, s.view, s.size
	mover := space.Mover()
	space, err := access.GroundSpace(space.Snapshot(), mover)
	if err != nil {
		return backdrop{}, err
	}
	mover.Radius = 0
	bare, err := access.GroundSpace(space.Snapshot(), mover)
	if err != nil {
		return backdrop{}, err
	}
	anywhere, err := access.GroundSpace(space.Snapshot(), collider.Mover{Passes: mover.Passes})
	if err != nil {
		return backdrop{}, err
	}
	scenery := SceneryOf(space)
	ground, obstacles := plot{newCanvas(size, face), v}, plot{newCanvas(size, face), v}
	if s.art != nil {
		ground.drawArtGround(s.art, space.Snapshot(), scenery)
		obstacles.drawObstaclesOnArt(bare, ground.image)
	} else {
		ground.box(ground.frame(), groundColor)
		for _, region := range scenery.Regions {
			ground.fillShape(region.Shape, terrainColor(region.Cost))
		}
		if s.whole && s.plain {
			ground.drawGraticule(space.Snapshot().Bounds())
		}
		if s.banded {
			obstacles.fillAround(space.Outlines(), bandColor)
		}
		if keepsOffAny(mover) {
			obstacles.fillAround(bare.Outlines(), keptOffColor)
		}
		obstacles.drawObstacles(anywhere, scenery.Solid, s.whole)
	}
	for _, shape := range scenery.Passed {
		obstacles.fillShape(shape, fade(cheapColor, 0.45))
		obstacles.strokeShape(shape, passedPen)
	}
	obstacles.drawLinks(scenery, DecksOf(space.Snapshot()), s.art != nil)
	return backdrop{ground.image, obstacles.image}, nil
}

// drawLinks draws many as faint lines between their ends, or they would hide the map.
func (p plot) drawLinks(scenery Scenery, decks []Deck, onArt bool) {
	for _, link := range scenery.Links {
		from, to := p.at(p.lifted(link.From, link.FromDeck, decks)), p.at(p.lifted(link.To, link.ToDeck, decks))
		if !scenery.FewLinks() {
			p.stroke(pen{color: fade(linkColor, 0.3), width: 0.8}, from, to)
			p.disc(from, 2.5, linkColor)
			continue
		} else if onArt {
			p.stroke(pen{color: fade(paper, 0.7), width: 3.5}, from, to)
		}
		p.drawLink(from, to, link.OneWay)
	}
}

func keepsOffAny(mover collider.Mover) bool {
	return len(mover.KeepsTo) > 0 || slices.ContainsFunc(mover.KeepsOff, func(kind collider.Kind) bool { return kind != collider.Decks })
}

func (p plot) drawArtGround(art *Art, world *collider.Snapshot, scenery Scenery) {
	floor := world.Floor()
	if len(floor) == 0 {
		floor = []collider.Shape{collider.Box(world.Bounds())}
	}
	for _, shape := range floor {
		p.fillShape(shape, groundColor)
	}
	p.drawArt(art)
	for _, region := range scenery.Regions {
		p.fillShape(region.Shape, fade(terrainColor(region.Cost), 0.3))
	}
}

// drawObstaclesOnArt shades what is solid, as far as the ground has anything on it, and outlines it in a way that shows on any colour.
func (p plot) drawObstaclesOnArt(bare *collider.Space, ground *image.RGBA) {
	outlines := p.lines(bare.Outlines())
	p.fill(shadeColor, gg.FillRuleEvenOdd, append(outlines, p.line(corners(bare.Snapshot().Bounds())))...)
	for i := 0; i < len(ground.Pix); i += 4 {
		if ground.Pix[i+3] == 0 {
			clear(p.image.Pix[i : i+4])
		}
	}
	width := 1.2
	if len(outlines) > maxOutlinedColliders/3 {
		width = 0.7
	}
	for _, line := range []pen{{color: fade(paper, 0.55), width: 2.4 * width}, {color: ink, width: width}} {
		for _, ring := range outlines {
			p.strokeRing(line, ring)
		}
	}
}

func (p plot) drawObstacles(bare *collider.Space, shapes []collider.Shape, whole bool) {
	world, outlines := bare.Snapshot(), bare.Outlines()
	hasFloor := len(world.Floor()) > 0
	if hasFloor {
		p.fillAround(outlines, voidColor)
	} else {
		p.fillAround(outlines, solidColor)
	}
	for _, shape := range shapes {
		if hasFloor {
			p.fillShape(shape, solidColor)
		}
	}
	for _, shape := range shapes {
		p.drawEdges(shape, len(shapes) <= maxOutlinedColliders)
	}
	if whole || !hasFloor {
		p.fillAround([][]geom.Vec{corners(world.Bounds())}, paper)
	}

	if !hasFloor {
		p.strokeRing(pen{color: edgeColor, width: 1}, p.line(corners(world.Bounds())))
	}
	edge := pen{color: edgeColor, width: 1.2}
	if len(outlines) > maxOutlinedColliders {
		edge.width = 0.7
	}
	for _, ring := range outlines {
		p.strokeRing(edge, p.line(ring))
	}
}

// drawEdges draws the walls that are too thin to show as areas, and if asked,
// the seams between touching colliders.
func (p plot) drawEdges(shape collider.Shape, seams bool) {
	for _, part := range shape.Parts() {
		switch thin := p.pixels(part.Radius) < 1.4*p.unit; {
		case part.Form == collider.WallForm && thin:
			p.stroke(pen{color: wallColor, width: 2.8}, p.line(part.Points)...)
		case part.Form == collider.CircleForm && thin:
			p.disc(p.at(part.Points[0]), 1.4, wallColor)
		case part.Form == collider.PolygonForm && seams:
			p.strokeRing(pen{color: fade(edgeColor, 0.3), width: 0.8}, p.line(part.Points))
		}
	}
}

func (p plot) strokeShape(shape collider.Shape, line pen) {
	for _, part := range shape.Parts() {
		switch part.Form {
		case collider.PolygonForm:
			p.strokeRing(line, p.line(part.Points))
		case collider.CircleForm:
			p.strokeRing(line, p.line(circle(part.Points[0], part.Radius)))
		case collider.WallForm:
			p.stroke(line, p.line(part.Points)...)
		}
	}
}

// fillAround paints all but the inside of the rings.
func (p plot) fillAround(rings [][]geom.Vec, fill color.NRGBA) {
	p.fill(fill, gg.FillRuleEvenOdd, append(p.lines(rings), corners(p.frame().Grow(2)))...)
}

func (p plot) fillShape(shape collider.Shape, fill color.NRGBA) {
	for _, part := range shape.Parts() {
		switch {
		case part.Form != collider.PolygonForm:
			p.fillRounded(part.Points, part.Radius, fill)
		case len(part.Holes) > 0:
			p.fill(fill, gg.FillRuleEvenOdd, append(p.lines(part.Holes), p.line(part.Points))...)
		default:
			p.fill(fill, gg.FillRuleWinding, p.line(part.Points))
		}
	}
}

// fillRounded paints the ground within a radius of a line, or of one point.
func (p plot) fillRounded(line []geom.Vec, radius float64, fill color.NRGBA) {
	for i, b := range line {
		p.fill(fill, gg.FillRuleWinding, p.line(circle(b, radius)))
		if i > 0 {
			a := line[i-1]
			side := b.Sub(a).Unit().Perp().Scale(radius)
			p.fill(fill, gg.FillRuleWinding, p.line([]geom.Vec{a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)}))
		}
	}
}
