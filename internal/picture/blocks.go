package picture

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridless/gridless/geom"
)

// A block is a strip of the page, as wide as its text column. Its height is
// known before it is drawn, so that the maps can have what is left.
type block struct {
	height float64
	draw   func(c *canvas, corner geom.Vec)
}

func heightOf(blocks []block) (height float64) {
	for _, b := range blocks {
		height += b.height
	}
	return height
}

// A column makes blocks of one width.
type column struct {
	*typeface
	pixels float64
}

func (col column) gap(units float64) block {
	return block{units * col.unit, func(*canvas, geom.Vec) {}}
}

// paragraph wraps text, and cuts it after a few lines.
func (col column) paragraph(l lettering, text, tag string) block {
	const maxLines = 4
	indent, pitch := 0.0, 1.45*l.size*col.unit
	if tag != "" {
		indent = 30 * col.unit
	}
	lines := col.wrap(l, text, col.pixels-indent)
	if len(lines) > maxLines {
		lines = append(lines[:maxLines-1], col.shorten(l, strings.Join(lines[maxLines-1:], " "), col.pixels-indent))
	}
	return block{pitch * float64(len(lines)), func(c *canvas, corner geom.Vec) {
		if tag != "" {
			c.drawTag(corner.Add(geom.V(11*c.unit, pitch/2)), tag)
		}
		for i, line := range lines {
			c.write(l, line, corner.Add(geom.V(indent, (float64(i)+0.5)*pitch)), alignLeft)
		}
	}}
}

func (col column) key(items []keyItem) block {
	if len(items) == 0 {
		return col.gap(0)
	}
	pitch, places := 26*col.unit, make([]geom.Vec, len(items))
	next := geom.V(0, pitch/2)
	for i, item := range items {
		width := col.width(mutedText, item.text) + 30*col.unit
		if next.X > 0 && next.X+width > col.pixels {
			next = geom.V(0, next.Y+pitch)
		}
		places[i] = next
		next.X += width + 18*col.unit
	}
	return block{next.Y + pitch/2, func(c *canvas, corner geom.Vec) {
		for i, item := range items {
			at := corner.Add(places[i])
			item.symbol(c, at.Add(geom.V(12*c.unit, 0)))
			c.write(mutedText, item.text, at.Add(geom.V(30*c.unit, 0)), alignLeft)
		}
	}}
}

// table spreads its columns over the width. Those of figures are set flush right.
func (col column) table(t Table) block {
	if len(t.Rows) == 0 {
		return col.gap(0)
	}
	pitch, indent, pad := 28*col.unit, 78*col.unit, 8*col.unit
	if !slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Style != 0 }) {
		indent = pad
	}
	widths, aligns := col.measureColumns(t)
	spare := col.pixels - indent - pad
	for _, width := range widths {
		spare -= width
	}
	gutter := max(spare/float64(max(len(widths)-1, 1)), pad)
	writeRow := func(c *canvas, l lettering, cells []string, at geom.Vec) {
		at.X += indent
		for i, cell := range cells {
			c.write(l, c.shorten(l, cell, widths[i]), at.Add(geom.V(aligns[i]*widths[i], pitch/2)), aligns[i])
			at.X += widths[i] + gutter
		}
	}
	return block{pitch * float64(len(t.Rows)+1), func(c *canvas, corner geom.Vec) {
		writeRow(c, mutedText, t.Header, corner)
		for _, row := range t.Rows {
			corner.Y += pitch
			if row.Bold {
				c.box(geom.Rect{Min: corner, Max: corner.Add(geom.V(col.pixels, pitch))}, bestRow)
			}
			c.box(geom.Rect{Min: corner, Max: corner.Add(geom.V(col.pixels, 1))}, ruleColor)
			if row.Style != 0 {
				c.stroke(row.Style.pen(), corner.Add(geom.V(pad, pitch/2)), corner.Add(geom.V(indent-2*pad, pitch/2)))
			}
			writeRow(c, row.lettering(), row.Cells, corner)
		}
	}}
}

func (r Row) lettering() lettering {
	if r.Bold {
		return strongText
	}
	return bodyText
}

func (col column) measureColumns(t Table) (widths, aligns []float64) {
	measure := func(l lettering, cells []string, align func(string) float64) {
		for i, cell := range cells {
			if i == len(widths) {
				widths, aligns = append(widths, 0), append(aligns, alignRight)
			}
			widths[i] = max(widths[i], min(col.width(l, cell), col.pixels/5))
			aligns[i] = min(aligns[i], align(cell))
		}
	}
	measure(mutedText, t.Header, func(string) float64 { return alignRight })
	for _, row := range t.Rows {
		measure(row.lettering(), row.Cells, func(cell string) float64 {
			if strings.IndexFunc(cell, unicode.IsLetter) == 0 {
				return alignLeft
			}
			return alignRight
		})
	}
	return widths, aligns
}
