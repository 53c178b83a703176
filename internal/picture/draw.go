package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

const (
	defaultWidth = 1400
	pageMargin   = 32
	panelGutter  = 20
)

// Draw makes the picture of a page. It is safe from many goroutines.
func Draw(page Page, config Config) (*image.RGBA, error) {
	return (&painter{Config: config}).draw(page)
}

// Validate says what, if anything, is wrong with the size or the view.
func (c Config) Validate() error {
	for _, size := range []int{c.Width, c.Height} {
		if size != 0 && (size < MinSize || size > MaxSize) {
			return fmt.Errorf("a side of %d pixels is outside the limits on picture size, %d to %d", size, MinSize, MaxSize)
		}
	}
	if iso := c.Iso; iso != nil && (!geom.V(iso.TileWidth, iso.TileHeight).IsFinite() || min(iso.TileWidth, iso.TileHeight) < 0) {
		return fmt.Errorf("the isometric tile is %g × %g; both must be finite, 0 or more", iso.TileWidth, iso.TileHeight)
	}
	return nil
}

// A painter draws pages. It keeps the last backdrop, since the panels of a sheet
// and the frames of an animation mostly show one world.
type painter struct {
	Config
	lastSeen sight
	backdrop backdrop
}

// A layout is a page measured at one scale.
type layout struct {
	column
	above, below []block
	// across × down panels, each a heading over a map.
	across, down int
	heading      float64
	mapSize      geom.Vec
}

func (p *painter) draw(page Page) (*image.RGBA, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if len(page.Panels) == 0 {
		return nil, errors.New("the page has no panel")
	}
	for i, panel := range page.Panels {
		if err := panel.validate(); err != nil {
			return nil, fmt.Errorf("panel %d: %w", i, err)
		}
	}
	l, size, err := p.fit(page)
	if err != nil {
		return nil, err
	}
	c := newCanvas(size, l.typeface)
	c.box(c.frame(), paper)
	corner := geom.V(pageMargin*l.unit, 0)
	flow := func(blocks []block) {
		for _, b := range blocks {
			b.draw(c, corner)
			corner.Y += b.height
		}
	}
	flow(l.above)
	pitch := l.mapSize.Add(geom.V(panelGutter*l.unit, l.heading))
	for i, panel := range page.Panels {
		at := corner.Add(geom.V(float64(i%l.across)*pitch.X, float64(i/l.across)*pitch.Y))
		if err := p.drawPanel(c, l, panel, at); err != nil {
			return nil, fmt.Errorf("panel %d: %w", i, err)
		}
	}
	corner.Y += float64(float64(l.down) * pitch.Y)
	flow(l.below)
	return c.image, nil
}

// fit finds the layout and the picture's size. Where the height is limited, the
// lettering shrinks until the maps have a fair share of it.
func (p *painter) fit(page Page) (layout, image.Point, error) {
	width := float64(cmp.Or(p.Width, defaultWidth))
	unit := width / defaultWidth
	if len(page.Table.Header) < 6 {
		unit = max(unit, math.Sqrt(unit))
	}
	for ; unit > 0.1; unit *= 0.92 {
		l := p.measure(page, width, unit)
		text := heightOf(l.above) + heightOf(l.below) + float64(float64(l.down)*l.heading)
		height := float64(cmp.Or(p.Height, min(int(text+float64(float64(l.down)*l.mapSize.Y))+1, MaxSize)))
		room := (height - text) / float64(l.down)
		if room >= min(l.mapSize.Y, max(0.45*height/float64(l.down), 120*unit)) {
			l.mapSize.Y = room
			return l, pixelSize(geom.V(width, height)), nil
		}
	}
	return layout{}, image.Point{}, fmt.Errorf("%d panels and %d rows don't fit in the picture; make it larger", len(page.Panels), len(page.Table.Rows))
}

func (p *painter) measure(page Page, width, unit float64) layout {
	l := layout{column: column{newTypeface(unit), width - float64(2*pageMargin*unit)}}
	l.above = []block{l.gap(20), l.paragraph(titleText, page.Title, ""), l.paragraph(mutedText, page.Subtitle, ""), l.gap(6)}
	l.below = []block{l.gap(6), l.key(keyOf(page.Panels)), l.gap(8), l.table(page.Table), l.gap(6)}
	for _, note := range page.Notes {
		l.below = append(l.below, l.gap(5), l.paragraph(bodyText, note.Text, note.Tag))
	}
	l.below = append(l.below, l.gap(18))
	if slices.ContainsFunc(page.Panels, func(panel Panel) bool { return panel.Title+panel.Caption != "" }) {
		l.heading = 54 * unit
	}

	_, extent := unscaledView(page.Panels[0].framing(p.Iso).points, p.Iso)
	count, aspect := len(page.Panels), extent.Y/extent.X
	l.across = min(count, 2)
	if count > 8 || count > 2 && count != 4 && aspect > 0.8 {
		l.across = 3
	}
	l.down = (count + l.across - 1) / l.across
	l.mapSize.X = (l.pixels - float64(panelGutter*unit*float64(l.across-1))) / float64(l.across)
	tallest := 0.72 * width
	if l.across > 1 {
		tallest = 1.3 * l.mapSize.X
	}
	natural := aspect * (l.mapSize.X - float64(2*mapInsetSide*unit))
	l.mapSize.Y = min(max(natural, 60*unit), tallest) + float64((mapInsetTop+mapInsetBottom)*unit)
	return l
}

func (p *painter) drawPanel(c *canvas, l layout, panel Panel, corner geom.Vec) error {
	c.write(headingText, c.shorten(headingText, panel.Title, l.mapSize.X), corner.Add(geom.V(0, 20*l.unit)), alignLeft)
	caption := mutedText
	if c.width(caption, panel.Caption) > l.mapSize.X {
		caption = tickText
	}
	c.write(caption, c.shorten(caption, panel.Caption, l.mapSize.X), corner.Add(geom.V(0, 42*l.unit)), alignLeft)

	within := geom.Rect{
		Min: geom.V(mapInsetSide, mapInsetTop).Scale(l.unit),
		Max: l.mapSize.Sub(geom.V(mapInsetSide, mapInsetBottom).Scale(l.unit)),
	}
	framed := panel.framing(p.Iso)
	now := sight{panel.Space, fitView(framed.points, p.Iso, within), pixelSize(l.mapSize), framed.whole, panel.Insides == nil, panel.banded(), panel.Art}
	if now != p.lastSeen {
		world, err := now.drawBackdrop(l.typeface)
		if err != nil {
			return err
		}
		p.lastSeen, p.backdrop = now, world
	}
	m := plot{newCanvas(now.size, l.typeface), now.view}
	m.drawPanel(panel, p.backdrop)
	m.drawRulers(panel.Space.Snapshot().Bounds(), framed.whole)
	c.paste(m.image, pixelSize(corner.Add(geom.V(0, l.heading))))
	return nil
}
