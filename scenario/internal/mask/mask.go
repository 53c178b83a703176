// Package mask reads a painted picture as a level, with one unit to a pixel.
package mask

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

const (
	// mostPaints is the bits of a set of paints.
	mostPaints = 64
	// mostRuns bounds the memory that a noisy picture can take.
	mostRuns = 4 << 20
)

// A label stands for the set of paints that a pixel matches.
type label = uint8

const (
	blank   label = 0
	outside label = 255
)

type mask struct {
	at     source.Spot
	pixels *image.NRGBA
	size   image.Point
	paints []paint
	// labels has one for each pixel, row by row, and sets has the paints of each label, as bits.
	labels []label
	sets   []uint64
	// isExact is whether a label has a paint that is given by its numbers.
	isExact [256]bool
	// keepsCorners stops unlabelled pixels from being parted by those that meet only at a corner.
	keepsCorners bool
}

// Read returns a level of one layer, with a thing for each combination of some colours that
// pixels match. Colours are as [IsColor] takes them. HasFloor is whether any of them is for the floor.
func Read(file *source.File, colors []string, hasFloor bool) *level.Level {
	m := mask{at: file.Whole(), sets: []uint64{0}, keepsCorners: hasFloor}
	decoded, err := art.Decode(file.PNG, source.MaxPixels)
	if err != nil {
		m.at.Fail("can't read the mask: %w", err)
		return nil
	} else if len(colors) > mostPaints {
		m.at.Fail("the selectors pass the limit of %d colours", mostPaints)
		return nil
	}
	for _, text := range colors {
		p, _ := parsePaint(text)
		m.paints = append(m.paints, p)
	}
	m.pixels, m.size = straight(decoded), decoded.Bounds().Size()
	m.classify()
	m.sharpen()

	bounds := geom.R(0, 0, float64(m.size.X), float64(m.size.Y))
	layer := &level.Layer{Outline: m.outline}
	for l, runs := range m.runs() {
		thing := level.Thing{Cells: runs, Pieces: make([]level.Piece, 1)}
		for i, text := range colors {
			if m.sets[l]>>i&1 == 1 {
				thing.Colors = append(thing.Colors, text)
			}
		}
		if len(runs) > 0 {
			layer.Add(m.at, thing)
		}
	}
	return &level.Level{
		Bounds: bounds, Layers: []*level.Layer{layer}, Palette: m.palette(),
		Sheets: []*level.Sheet{{Box: bounds, Grid: level.Squares{Pixels: geom.V(1, 1)}}},
	}
}

// Draw adds a mask's own picture to a scene.
func Draw(file *source.File, scene *art.Scene) {
	if pixels := scene.Whole(file); pixels != nil {
		scene.Add(art.NewLook(pixels, art.Plain, func(p geom.Vec) geom.Vec { return p }), geom.Vec{})
	}
}

// straight returns the pixels without premultiplied alpha, by the quickest way that package draw has.
func straight(decoded image.Image) *image.NRGBA {
	if pixels, ok := decoded.(*image.NRGBA); ok {
		return pixels
	}
	pixels, ok := decoded.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	}
	for p := pixels.Pix; len(p) >= 4; p = p[4:] {
		if alpha := int(p[3]); alpha > 0 && alpha < 255 {
			p[0], p[1], p[2] = byte(int(p[0])*255/alpha), byte(int(p[1])*255/alpha), byte(int(p[2])*255/alpha)
		}
	}
	return (*image.NRGBA)(pixels)
}

func (m *mask) color(i int) color.NRGBA {
	p := m.pixels.Pix[4*i : 4*i+4]
	return color.NRGBA{p[0], p[1], p[2], p[3]}
}

// repeats reports whether a pixel has the colour of the one some way before it.
func (m *mask) repeats(i, back int) bool {
	return i >= back && binary.LittleEndian.Uint32(m.pixels.Pix[4*i:]) == binary.LittleEndian.Uint32(m.pixels.Pix[4*(i-back):])
}

func (m *mask) classify() {
	m.labels = make([]label, m.size.X*m.size.Y)
	for i := range m.labels {
		if m.repeats(i, 1) {
			m.labels[i] = m.labels[i-1]
		} else {
			m.labels[i] = m.labelOf(m.color(i))
		}
	}
}

// labelOf gives a colour its name, if that is asked for, and the nearest of the other paints that tolerate it.
func (m *mask) labelOf(c color.NRGBA) label {
	var named, nearest uint64
	name, least := nameOf(c), 255
	for i, p := range m.paints {
		if p.name == name {
			named |= 1 << i
		} else if p.name == "" && name != transparent {
			if d := distance(c, p.color); d <= p.tolerance && d < least {
				nearest, least = 1<<i, d
			} else if d <= p.tolerance && d == least {
				nearest |= 1 << i
			}
		}
	}
	l := slices.Index(m.sets, named|nearest)
	if l < 0 && len(m.sets) == int(outside) {
		m.at.Fail("the selectors' colours overlap in more than %d ways; give them less tolerance", outside)
		return blank
	} else if l < 0 {
		l, m.sets = len(m.sets), append(m.sets, named|nearest)
		m.isExact[l] = nearest != 0
	}
	return label(l)
}

// sharpen gives each pixel of a smoothed edge to the side of which it has more.
// Else a blue pond would be ringed by a wall of pixels that are dark, but not quite blue.
func (m *mask) sharpen() {
	if !slices.Contains(m.isExact[:], true) {
		return
	}
	sharp := slices.Clone(m.labels)
	for y := range m.size.Y {
		for x := range m.size.X {
			i := y*m.size.X + x
			if m.repeats(i, 1) && m.repeats(i, m.size.X) { // Flat colour, as most is.
				continue
			}
			// A smoothed edge is at most two pixels wide. The farther neighbours come first, being the purer.
			for reach := 2; reach > 0 && !m.isExact[m.labels[i]]; reach-- {
				if x >= reach && x+reach < m.size.X && m.unblend(sharp, i, reach) || y >= reach && y+reach < m.size.Y && m.unblend(sharp, i, reach*m.size.X) {
					break
				}
			}
		}
	}
	m.labels = sharp
}

func (m *mask) unblend(sharp []label, i, step int) bool {
	a, b := i-step, i+step
	if !m.isExact[m.labels[a]] && !m.isExact[m.labels[b]] {
		return false
	}
	mixed, nearerA := blends(m.color(i), m.color(a), m.color(b))
	if mixed && nearerA {
		sharp[i] = m.labels[a]
	} else if mixed {
		sharp[i] = m.labels[b]
	}
	return mixed
}

// runs returns the pixels of each label.
func (m *mask) runs() [][]cells.Run {
	runs, count := make([][]cells.Run, len(m.sets)), 0
	for y := range m.size.Y {
		row, from := m.labels[y*m.size.X:][:m.size.X], 0
		for x := 1; x <= len(row); x++ {
			if x == len(row) || row[x] != row[from] {
				runs[row[from]] = append(runs[row[from]], cells.Run{Y: int32(y), From: int32(from), To: int32(x)})
				from, count = x, count+1
			}
		}
		if count > mostRuns {
			m.at.Fail("the mask passes the limit of %d changes of colour along its rows; paint it in flat colours, without dithering", mostRuns)
			return nil
		}
	}
	return runs
}

// palette returns the commonest colours, by a sample, for a message.
func (m *mask) palette() []string {
	const samples, most = 128, 12
	counts := map[string]int{}
	var names []string
	for y := 0; y < m.size.Y; y += 1 + m.size.Y/samples {
		for x := 0; x < m.size.X; x += 1 + m.size.X/samples {
			name := transparent
			if c := m.color(y*m.size.X + x); isOpaque(c) {
				name = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
			}
			if counts[name]++; counts[name] == 1 {
				names = append(names, name)
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	return names[:min(most, len(names))]
}
