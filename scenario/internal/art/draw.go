package art

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

const (
	// bandSamples bounds the buffer in which a picture is sampled, band by band, to 16 MiB.
	bandSamples = 1 << 22
	// mostSamples is how many a picture may have before it gets only four to a pixel.
	mostSamples = 1 << 24
	// mostWork bounds the samples over all sprites, and so the time, to some tens of seconds.
	mostWork = 1 << 32
)

// Draw returns an area of the screen as an image, which is transparent where there is no art.
//
// To scale down, it samples the sprites at several points of each pixel, and takes the mean
// only when all are drawn. Filtering each sprite alone would leave a seam between any two tiles.
func (s *Scene) Draw(area geom.Rect, width, height int) (*image.RGBA, error) {
	size, pixels := area.Size(), float64(width)*float64(height)
	if width < 1 || height < 1 || pixels > source.MaxPixels {
		return nil, fmt.Errorf("can't draw %d × %d pixels; a picture has from 1 to %d", width, height, source.MaxPixels)
	} else if !size.IsFinite() || size.X <= 0 || size.Y <= 0 {
		return nil, fmt.Errorf("can't draw %v, which has no finite area", area)
	}
	shrink := max(size.X/float64(width), size.Y/float64(height))
	fine := int(min(math.Ceil(shrink), 4, max(2, math.Sqrt(mostSamples/pixels))))
	c := canvas{corner: area.Min, step: geom.V(size.X/float64(width*fine), size.Y/float64(height*fine))}

	work := 0.0
	for _, sprite := range s.sprites {
		covered := c.covered(sprite, image.Rect(0, 0, width*fine, height*fine))
		work += float64(float64(covered.Dx()) * float64(covered.Dy()))
	}
	if work > mostWork {
		return nil, fmt.Errorf("the art lies %.0f layers deep, which is too much to draw at %d × %d pixels", work/pixels/float64(fine*fine), width, height)
	}

	out := image.NewRGBA(image.Rect(0, 0, width, height))
	if c.RGBA = out; fine == 1 {
		c.drawAll(s.sprites)
		return out, nil
	}
	rows := min(height, max(1, bandSamples/(width*fine*fine)))
	c.RGBA = image.NewRGBA(image.Rect(0, 0, width*fine, rows*fine))
	for top := 0; top < height; top += rows {
		c.Rect.Min.Y, c.Rect.Max.Y = top*fine, min(height, top+rows)*fine
		clear(c.Pix)
		c.drawAll(s.sprites)
		c.shrinkInto(out, fine)
	}
	return out, nil
}

// A canvas is samples of the screen: sample (x, y) is taken at corner + (x + ½, y + ½) × step.
type canvas struct {
	*image.RGBA
	corner, step geom.Vec
}

// covered returns those of some samples that may lie in a sprite.
func (c canvas) covered(s sprite, within image.Rectangle) image.Rectangle {
	index := func(x float64, least, most int) int { return int(max(float64(least), min(float64(most), x))) }
	b := s.bounds()
	return image.Rect(
		index((b.Min.X-c.corner.X)/c.step.X, within.Min.X, within.Max.X), index((b.Min.Y-c.corner.Y)/c.step.Y, within.Min.Y, within.Max.Y),
		index((b.Max.X-c.corner.X)/c.step.X+1, within.Min.X, within.Max.X), index((b.Max.Y-c.corner.Y)/c.step.Y+1, within.Min.Y, within.Max.Y))
}

func (c canvas) drawAll(sprites []sprite) {
	for _, s := range sprites {
		if covered := c.covered(s, c.Rect); !covered.Empty() {
			c.draw(s, covered)
		}
	}
}

// nudge moves every sample off the edges between pixels, on which round scales would
// put it, so that of two tiles that meet there just one has it, however they are flipped.
const nudge = 1.0 / 4096

func (c canvas) draw(s sprite, covered image.Rectangle) {
	l := s.look
	area := l.across.Cross(l.down)
	toImage := func(p geom.Vec) geom.Vec { return geom.V(p.Cross(l.down)/area, l.across.Cross(p)/area) }
	start := toImage(c.corner.Add(c.step.Scale(0.5 - nudge)).Sub(s.by).Sub(l.origin))
	right, down := toImage(geom.V(c.step.X, 0)), toImage(geom.V(0, c.step.Y))

	size := l.pixels.Rect.Size()
	repeats := l.extent != geom.R(0, 0, float64(size.X), float64(size.Y))
	// Pixel art stays crisp at any scale. Only what the level itself stretches or turns is smoothed.
	smooth := !repeats && (!isUnitStep(l.across) || !isUnitStep(l.down))
	tinted, weights := l.tint != Plain, l.tint.weights()
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		row, rowStart := c.Pix[c.PixOffset(0, y):], start.Add(down.Scale(float64(y)))
		for x := covered.Min.X; x < covered.Max.X; x++ {
			var pixel uint32
			switch p := rowStart.Add(right.Scale(float64(x))); {
			case !(p.X >= l.extent.Min.X && p.X < l.extent.Max.X && p.Y >= l.extent.Min.Y && p.Y < l.extent.Max.Y):
			case smooth:
				pixel = l.between(p)
			case repeats:
				pixel = l.at(wrapped(p.X, size.X), wrapped(p.Y, size.Y))
			default:
				pixel = l.at(int(p.X), int(p.Y))
			}
			if pixel == 0 {
				continue
			} else if tinted {
				pixel = pixel&0xff*weights[0]>>8 | pixel>>8&0xff*weights[1]>>8<<8 | pixel>>16&0xff*weights[2]>>8<<16 | pixel>>24*weights[3]>>8<<24
			}
			if alpha := pixel >> 24; alpha < 255 {
				pixel += scaled(binary.LittleEndian.Uint32(row[4*x:]), 256-alpha)
			}
			binary.LittleEndian.PutUint32(row[4*x:], pixel)
		}
	}
}

func isUnitStep(v geom.Vec) bool {
	const slack = 1e-9
	return math.Abs(v.X*v.Y) < slack && math.Abs(v.Len()-1) < slack
}

func wrapped(x float64, size int) int {
	return (int(math.Mod(math.Floor(x), float64(size))) + size) % size
}

// at returns a pixel with red in its lowest byte.
func (l *Look) at(x, y int) uint32 {
	return binary.LittleEndian.Uint32(l.pixels.Pix[y*l.pixels.Stride+4*x:])
}

// between interpolates the four pixels about a point.
func (l *Look) between(p geom.Vec) uint32 {
	split := func(x float64, size int) (before, after int, share uint32) {
		steps := int(math.Round(max(0, x-0.5) * 256))
		return min(steps>>8, size-1), min(steps>>8+1, size-1), uint32(steps & 0xff)
	}
	x0, x1, across := split(p.X, l.pixels.Rect.Dx())
	y0, y1, down := split(p.Y, l.pixels.Rect.Dy())
	return mixed(mixed(l.at(x0, y0), l.at(x1, y0), across), mixed(l.at(x0, y1), l.at(x1, y1), across), down)
}

// evenBytes picks two channels of a pixel, each with room for a product.
const evenBytes = 0x00ff00ff

// mixed goes some 256ths of the way from one pixel to another.
func mixed(a, b, share uint32) uint32 {
	low, high := a&evenBytes*(256-share)+b&evenBytes*share, a>>8&evenBytes*(256-share)+b>>8&evenBytes*share
	return low>>8&evenBytes | high&^evenBytes
}

func scaled(pixel, share uint32) uint32 { return mixed(0, pixel, share) }

// shrinkInto sets each pixel to the mean of its samples, which are fine to a side.
func (c canvas) shrinkInto(out *image.RGBA, fine int) {
	count := uint32(fine * fine)
	mean := func(sums uint32) uint32 { return (sums&0xffff+count/2)/count | (sums>>16+count/2)/count<<16 }
	for y := c.Rect.Min.Y / fine; y < c.Rect.Max.Y/fine; y++ {
		for x := range out.Rect.Dx() {
			var low, high uint32
			for row := range fine {
				samples := c.Pix[c.PixOffset(x*fine, y*fine+row):]
				for column := range fine {
					sample := binary.LittleEndian.Uint32(samples[4*column:])
					low, high = low+sample&evenBytes, high+sample>>8&evenBytes
				}
			}
			binary.LittleEndian.PutUint32(out.Pix[out.PixOffset(x, y):], mean(low)|mean(high)<<8)
		}
	}
}
