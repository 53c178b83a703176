package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"golang.org/x/image/vector"
)

// The tiles, by their number in the level.
const (
	grass = 1 + iota
	darkGrass
	flowers
	path
	water
	bridge
	crops
	wall
	tree
	pine
	well
	barrel
	chest
	hero
	villager
	house
	mill
)

const side, columns, rows = 128, 6, 3

type point struct{ x, y float64 }

// at projects a point of the tile's cell, z pixels above the ground.
func at(x, y, z float64) point { return point{64 + 32*(x-y), 96 + 16*(x+y) - z} }

// A brush paints one tile of the sheet.
type brush struct {
	sheet *image.RGBA
	cell  image.Rectangle
	*rand.Rand
}

func drawTiles() *image.RGBA {
	sheet := image.NewRGBA(image.Rect(0, 0, side*columns, side*rows))
	for tile := grass; tile <= mill; tile++ {
		corner := image.Pt((tile-1)%columns, (tile-1)/columns).Mul(side)
		brush{sheet, image.Rect(0, 0, side, side).Add(corner), rand.New(rand.NewPCG(1, uint64(tile)))}.draw(tile)
	}
	return sheet
}

func (b brush) draw(tile int) {
	switch tile {
	case grass, darkGrass, flowers:
		b.ground(map[bool]uint32{false: 0x8CC269, true: 0x85BB63}[tile == darkGrass], 0x74AB55, 7)
		for i := 0; tile == flowers && i < 9; i++ {
			b.oval(b.somewhere(), 1.8, 1.5, []uint32{0xFFFFFF, 0xFFE066, 0xF4A6C0}[i%3])
		}
	case path:
		b.ground(0xDEC795, 0xC9B07C, 9)
	case water:
		b.ground(0x5AA9DC, 0, 0)
		for range 3 {
			b.oval(b.somewhere(), 6, 0.8, 0xA5D5F2)
		}
	case bridge:
		b.ground(0x7A5534, 0, 0)
		for x := 0.0; x < 1; x += 0.2 {
			b.fill(0xB98A57, at(x+0.015, 0, 0), at(x+0.185, 0, 0), at(x+0.185, 1, 0), at(x+0.015, 1, 0))
		}
	case crops:
		b.ground(0xA67C4E, 0, 0)
		for y := 0.17; y < 1; y += 0.33 {
			for x := 0.1; x < 1; x += 0.2 {
				b.oval(at(x, y, 4), 2.6, 5.5, 0xE8C552)
			}
		}
	case wall:
		b.block(0, 0, 1, 1, 0, 12, 0xCFCBC0)
		b.fill(0xBBB6AA, at(0.1, 0.1, 12), at(0.5, 0.1, 12), at(0.5, 0.5, 12), at(0.1, 0.5, 12))
	case tree:
		b.trunk()
		b.oval(at(0.5, 0.5, 32), 20, 17, 0x3F8A45)
		b.oval(at(0.42, 0.55, 36), 15, 12, 0x54A353)
		for range 5 {
			b.oval(point{52 + 24*b.Float64(), 68 + 20*b.Float64()}, 1.9, 1.9, 0xE2533F)
		}
	case pine:
		b.trunk()
		for i, width := range []float64{19, 15, 10} {
			y := 102 - 13*float64(i)
			b.fill(0x3B8160, point{64 - width, y}, point{64, y + 4}, point{64, y - 27})
			b.fill(0x2B6549, point{64 + width, y}, point{64, y + 4}, point{64, y - 27})
		}
	case well:
		b.drum(0.5, 0.4, 11, 0xB9B5AA)
		b.oval(at(0.5, 0.5, 11), 13, 6.2, 0x35688F)
	case barrel:
		b.drum(0.25, 0.25, 19, 0xA9713C)
		b.oval(at(0.25, 0.5, 19), 8.5, 4, 0x7A4E27)
	case chest:
		b.block(0.25, 0.32, 0.75, 0.68, 0, 13, 0xB5702F)
		b.block(0.45, 0.31, 0.55, 0.69, 0, 13.5, 0xFFD54A)
	case hero, villager:
		b.shadow(8)
		b.oval(at(0.5, 0.5, 9), 6, 10, map[bool]uint32{true: 0x2F5FC4, false: 0x9B4F96}[tile == hero])
		b.oval(at(0.5, 0.5, 22), 4.6, 4.6, 0xF2C9A0)
	case house:
		b.building(0xF3E7CF, 0xC8553D)
	case mill:
		b.building(0xD9D4C7, 0x5C6F8A)
		b.sails()
	}
}

func (b brush) paint(c color.Color, points ...point) {
	r := vector.NewRasterizer(side, side)
	r.MoveTo(float32(points[0].x), float32(points[0].y))
	for _, p := range points[1:] {
		r.LineTo(float32(p.x), float32(p.y))
	}
	r.ClosePath()
	r.Draw(b.sheet, b.cell, image.NewUniform(c), image.Point{})
}

func (b brush) fill(hex uint32, points ...point) {
	b.paint(color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}, points...)
}

// shaded keeps so many percent of a colour's light.
func shaded(hex, percent uint32) uint32 {
	return hex>>16*percent/100<<16 | hex>>8&255*percent/100<<8 | hex&255*percent/100
}

func ellipse(center point, rx, ry float64) (points []point) {
	for angle := 0.0; angle < 2*math.Pi; angle += math.Pi / 16 {
		points = append(points, point{center.x + rx*math.Cos(angle), center.y + ry*math.Sin(angle)})
	}
	return points
}

func (b brush) oval(center point, rx, ry float64, hex uint32) {
	b.fill(hex, ellipse(center, rx, ry)...)
}

func (b brush) somewhere() point { return at(0.15+0.7*b.Float64(), 0.15+0.7*b.Float64(), 0) }

// ground is a little larger than its cell, so that no seam shows.
func (b brush) ground(hex, speck uint32, specks int) {
	b.fill(hex, at(-0.03, -0.03, 0), at(1.03, -0.03, 0), at(1.03, 1.03, 0), at(-0.03, 1.03, 0))
	for range specks {
		b.oval(b.somewhere(), 1.8, 0.9, speck)
	}
}

func (b brush) shadow(radius float64) {
	b.paint(color.NRGBA{A: 50}, ellipse(at(0.5, 0.5, 0), radius, radius/2)...)
}

func (b brush) trunk() {
	b.shadow(17)
	b.drum(0.5, 0.08, 20, 0x8A5F3A)
}

func (b brush) block(x0, y0, x1, y1, low, high float64, hex uint32) {
	b.fill(shaded(hex, 74), at(x1, y0, low), at(x1, y1, low), at(x0, y1, low), at(x0, y1, high), at(x1, y0, high))
	b.fill(shaded(hex, 90), at(x0, y1, low), at(x1, y1, low), at(x1, y1, high), at(x0, y1, high))
	b.fill(hex, at(x0, y0, high), at(x1, y0, high), at(x1, y1, high), at(x0, y1, high))
}

// drum is an upright cylinder, halfway along the cell's y.
func (b brush) drum(x, radius, height float64, hex uint32) {
	rx := radius * 32 * math.Sqrt2
	for z := 0.0; z < height; z++ {
		b.oval(at(x, 0.5, z), rx, rx/2, shaded(hex, 78))
	}
	b.oval(at(x, 0.5, height), rx, rx/2, hex)
}

// building covers the cell and the three behind it.
func (b brush) building(plaster, roof uint32) {
	const r, eaves, ridge = 0.85, 30, 58
	b.block(-r, -r, r, r, 0, eaves, plaster)
	b.fill(shaded(roof, 70), at(-0.95, -0.95, eaves-3), at(0.95, -0.95, eaves-3), at(0.95, 0, ridge), at(-0.95, 0, ridge))
	b.fill(shaded(plaster, 74), at(r, -r, eaves-1), at(r, r, eaves-1), at(r, 0, ridge-2))
	b.fill(roof, at(-0.95, 0.95, eaves-3), at(0.95, 0.95, eaves-3), at(0.95, 0, ridge), at(-0.95, 0, ridge))
	for y := 0.24; y < 0.9; y += 0.24 {
		z := ridge - (ridge-eaves+3)*y/0.95
		b.fill(shaded(roof, 86), at(-0.95, y, z), at(0.95, y, z), at(0.95, y, z-1.2), at(-0.95, y, z-1.2))
	}
	b.fill(0x6B4526, at(0.25, r, 0), at(0.62, r, 0), at(0.62, r, 19), at(0.25, r, 19))
	b.fill(0x7FB2D6, at(-0.55, r, 9), at(-0.15, r, 9), at(-0.15, r, 19), at(-0.55, r, 19))
	b.fill(0x5E8DB0, at(r, -0.25, 11), at(r, 0.25, 11), at(r, 0.25, 23), at(r, -0.25, 23))
}

func (b brush) sails() {
	on := func(angle, out, aside float64) point {
		sin, cos := math.Sincos(angle)
		return at(0.98, (out*cos-aside*sin)/36, 44+out*sin+aside*cos)
	}
	for angle := 0.5; angle < 2*math.Pi; angle += math.Pi / 2 {
		b.fill(0xFFF8E6, on(angle, 8, 0), on(angle, 33, 0), on(angle, 33, 10), on(angle, 8, 8))
		b.fill(0x6B4526, on(angle, 0, -1), on(angle, 34, -1), on(angle, 34, 1), on(angle, 0, 1))
	}
}
