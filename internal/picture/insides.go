package picture

import (
	"math"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// heat is what the panel shows as a heat map: its own, or a flow field's costs.
func (panel Panel) heat() Heat {
	if in := panel.Insides; len(panel.Heat.Points) == 0 && in != nil && len(in.Costs) > 0 {
		return Heat{Name: "cost to the goal", Spacing: in.Spacing, Points: in.Nodes, Values: in.Costs}
	}
	return panel.Heat
}

func (h Heat) peak() float64 {
	if h.Max > 0 {
		return h.Max
	}
	peak := 0.0
	for _, value := range h.Values {
		if value > peak && !math.IsInf(value, 0) {
			peak = value
		}
	}
	return peak
}

// drawHeat gives each pixel the colour of the nearest point, which suits every lattice.
func (p plot) drawHeat(h Heat) {
	peak := h.peak()
	if peak == 0 {
		return
	}
	reach := max(0.75*h.Spacing, 1/p.pixels(1))
	span := reach * p.xAxis.Add(p.yAxis.Perp().Scale(-1)).Len()
	nearest := make([]float32, len(p.image.Pix)/4)
	for n, point := range h.Points {
		share := h.Values[n] / peak
		if math.IsNaN(share) || math.IsInf(share, 0) {
			continue
		}
		fill := heatColor(share)
		p.eachPixelNear(p.at(point), span, func(i int, pixel geom.Vec) {
			if closeness := float32(1 - p.ground(pixel).Dist(point)/reach); closeness > nearest[i] {
				nearest[i] = closeness
				copy(p.image.Pix[4*i:], []uint8{fill.R, fill.G, fill.B})
			}
		})
	}
}

// drawStructure draws what a planner searches: its mesh, graph, grid or field.
func (p plot) drawStructure(in *gridless.Insides) {
	for _, face := range in.SearchedFaces {
		p.fill(fade(searchColor, 0.55), gg.FillRuleWinding, p.line(in.Faces[face]))
	}
	line := meshPen
	if len(in.Faces)+len(in.Edges) > 1000 {
		line = pen{color: fade(meshColor, 0.6), width: 0.5}
	}
	for _, face := range in.Faces {
		p.strokeRing(line, p.line(face))
	}
	for _, edge := range in.Edges {
		p.stroke(line, p.at(edge.A), p.at(edge.B))
	}
	switch apart := p.pixels(in.Spacing); {
	case len(in.Costs) > 0:
		p.drawHeadings(in)
	case in.Spacing == 0:
	case apart < 3:
		// Single nodes would only make moiré patterns.
		p.dots(p.line(in.Nodes), apart+0.5, fade(nodeColor, 0.25))
		p.dots(p.line(in.Searched), apart+0.5, searchColor)
	default:
		p.dots(p.line(in.Nodes), min(0.16*apart, 2.5*p.unit), nodeColor)
		p.dots(p.line(in.Searched), min(0.38*apart, 6*p.unit), searchColor)
	}
}

// drawProbes draws what lies on outlines, and so goes on top of the obstacles.
func (p plot) drawProbes(in *gridless.Insides) {
	if in.Spacing == 0 && len(in.Nodes) > 0 {
		size := 3.5 * p.unit
		if len(in.Nodes) > 500 {
			size = 1.3 * p.unit
		}
		p.dots(p.line(in.Nodes), size, edgeColor)
		p.dots(p.line(in.Searched), 1.7*size, edgeColor)
		p.dots(p.line(in.Searched), 1.4*size, searchColor)
	}
	beam := rayPen
	if len(in.Rays) > mostBoldProbes {
		beam.width = 1.5
	}
	for _, ray := range in.Rays {
		p.stroke(beam, p.at(ray.A), p.at(ray.B))
	}
}

// More rays or hits than this are drawn fine, or they would hide the map.
const mostBoldProbes = 40

func (p plot) drawHits(hits []geom.Vec) {
	if len(hits) > mostBoldProbes {
		p.dots(p.line(hits), 1.6*p.unit, rayColor)
		return
	}
	for _, hit := range hits {
		p.drawHit(p.at(hit))
	}
}

// drawHeadings draws one arrow to each square of the ground that has room for it.
func (p plot) drawHeadings(in *gridless.Insides) {
	if len(in.Headings) == 0 {
		return
	}
	side := in.Spacing * math.Ceil(20*p.unit/p.pixels(in.Spacing))
	offCenter := func(node geom.Vec) (square geom.Vec, off float64) {
		at := node.Sub(in.Nodes[0]).Scale(1 / side)
		square = geom.V(math.Round(at.X), math.Round(at.Y))
		return square, at.Dist(square)
	}
	taken := map[geom.Vec]bool{}
	for i, node := range in.Nodes {
		square, off := offCenter(node)
		if off > 0.6*in.Spacing/side || in.Headings[i] == (geom.Vec{}) || taken[square] {
			continue
		}
		taken[square] = true
		at, half := p.at(node), p.along(in.Headings[i]).Unit().Scale(6*p.unit)
		p.arrow(pen{color: fade(ink, 0.7), width: 1}, at.Sub(half), at.Add(half), 4.5)
	}
}
