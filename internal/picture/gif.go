package picture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
	"time"
)

const maxAnimationPixels = 1 << 29

// WriteGIF writes the pages as an animation that loops, showing each for the
// delay and resting on the last. All have the size of the first, and together
// at most 2²⁹ pixels.
func WriteGIF(w io.Writer, frames []Page, delay time.Duration, config Config) error {
	if len(frames) == 0 {
		return errors.New("the animation has no frame")
	}
	p := painter{Config: config}
	var animation gif.GIF
	var colors *palette
	var previous *image.RGBA
	for i, page := range frames {
		frame, err := p.draw(page)
		if err != nil {
			return fmt.Errorf("%w, in frame %d", err, i)
		}
		if i == 0 {
			colors, p.Height = paletteOf(frame), max(frame.Rect.Dy(), MinSize)
			if frame, err = p.draw(page); err != nil {
				return err
			}
			if size := frame.Rect.Size(); size.X*size.Y > maxAnimationPixels/len(frames) {
				return fmt.Errorf("%d frames of %d × %d pixels are over the limit on picture size, %d pixels in all; make them smaller",
					len(frames), size.X, size.Y, maxAnimationPixels)
			}
		}
		animation.Image = append(animation.Image, colors.changes(previous, frame))
		animation.Delay = append(animation.Delay, max(int(delay/(10*time.Millisecond)), 2))
		previous = frame
	}
	animation.Delay[len(frames)-1] += 150
	return gif.EncodeAll(w, &animation)
}

// A palette's first colour is transparent, and stands for "as it was".
type palette struct {
	colors color.Palette
	index  map[color.RGBA]uint8
}

// paletteOf takes the lines' colours and tints of them, which may turn up only
// later, and fills up with the commonest colours of a frame.
func paletteOf(frame *image.RGBA) *palette {
	colors := color.Palette{color.Transparent, solidColor, edgeColor}
	for _, line := range lineColors {
		for _, share := range []float64{0, 0.25, 0.5, 0.75} {
			colors = append(colors, mix(line, groundColor, share))
		}
	}
	counts := map[uint32]int{}
	for pixel := range slices.Chunk(frame.Pix, 4) {
		counts[uint32(pixel[0])<<16|uint32(pixel[1])<<8|uint32(pixel[2])]++
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, hex := range common[:min(len(common), 256-len(colors))] {
		colors = append(colors, rgb(hex))
	}
	return &palette{colors, map[color.RGBA]uint8{}}
}

// changes returns the pixels of frame that differ from previous, which may be nil.
func (p *palette) changes(previous, frame *image.RGBA) *image.Paletted {
	area := frame.Rect
	out, changed := image.NewPaletted(area, p.colors), image.Rectangle{}
	for y := range area.Dy() {
		if from, to := y*frame.Stride, (y+1)*frame.Stride; previous != nil && bytes.Equal(previous.Pix[from:to], frame.Pix[from:to]) {
			continue
		}
		for x := range area.Dx() {
			pixel := frame.RGBAAt(x, y)
			if previous != nil && previous.RGBAAt(x, y) == pixel {
				continue
			}
			if p.index[pixel] == 0 {
				p.index[pixel] = uint8(1 + p.colors[1:].Index(pixel))
			}
			out.SetColorIndex(x, y, p.index[pixel])
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return out.SubImage(cmp.Or(changed, image.Rect(0, 0, 1, 1))).(*image.Paletted)
}
