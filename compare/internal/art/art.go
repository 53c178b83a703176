// Package art finds the picture that goes under a level's overlay: the level's own art, or any picture.
package art

import (
	"cmp"
	"fmt"
	"image"
	_ "image/gif" // The formats of a background.
	_ "image/jpeg"
	_ "image/png"
	"io"
	"math"
	"os"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
	"github.com/gridless/gridless/scenario"
)

const (
	// mostBackgroundPixels is 256 MiB when decoded.
	mostBackgroundPixels = 1 << 26
	// No more pixels than this are drawn at once.
	mostPixels = 1 << 23
)

// A Source draws any part of a level's picture. A nil Source has none.
type Source struct {
	// view leads from the ground to the picture's own coordinates, in which it covers bounds.
	view   scenario.View
	bounds geom.Rect
	// scale is the picture's own pixels to a unit of those.
	scale float64
	draw  func(area geom.Rect, width, height int) (*image.RGBA, error)
}

// Own returns a level's own art, or nil if it has none; what there is to say of it; and the files that it looked for.
func Own(s *scenario.Scenario) (source *Source, notes, files []string) {
	if s.Editor == nil {
		return nil, nil, nil
	}
	found, err := s.Editor.Art()
	if err != nil {
		return nil, []string{"the level is drawn without its art: " + err.Error()}, nil
	}
	if found.Bounds != (geom.Rect{}) {
		source = &Source{found.View, found.Bounds, 1, found.Draw}
	} else if len(found.Notes) == 0 && s.Editor.Format != scenario.GeoJSON {
		return nil, []string{"the level shows no image, so only its shapes are drawn; --background puts a picture under them"}, found.Files
	}
	return source, found.Notes, found.Files
}

// ReadBackground decodes a picture, unless it is too large.
func ReadBackground(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	config, _, err := image.DecodeConfig(file)
	if err != nil {
		return nil, fmt.Errorf("%s is not a PNG, JPEG, GIF, BMP or WebP picture (%w)", path, err)
	}
	if pixels := int64(config.Width) * int64(config.Height); pixels == 0 || pixels > mostBackgroundPixels {
		return nil, fmt.Errorf("%s is %d × %d pixels; a background may have from 1 to %d, as 8192 × 8192 has", path, config.Width, config.Height, mostBackgroundPixels)
	}
	_, seekErr := file.Seek(0, io.SeekStart)
	picture, _, err := image.Decode(file)
	if err = cmp.Or(seekErr, err); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return picture, nil
}

// Background stretches a picture over a level as the level's view shows it. The note is empty if their shapes agree.
func Background(picture image.Image, s *scenario.Scenario) (source *Source, note string) {
	view := s.View
	// North is up on a map of the earth, as on the ground; and a degree of longitude is short.
	if view.Tile.Y < 0 {
		view = scenario.View{}
	}
	source = &Source{view: view}
	source.bounds = source.project(s.Bounds)
	// A staggered map is the upright floor within the diamond of its bounds.
	if view.Isometric && s.Editor != nil && len(s.Floor) > 0 {
		var seen []geom.Vec
		for _, shape := range s.Floor {
			for _, part := range shape.Parts() {
				for _, p := range part.Points {
					seen = append(seen, view.ToScreen(p))
				}
			}
		}
		if floor, all := geom.BoundsOf(seen...), source.bounds.Size(); sameShape(floor.Size(), picture) && (!sameShape(all, picture) || floor.Size().X < 0.6*all.X) {
			source.bounds = floor
		}
	}
	box, size := picture.Bounds(), source.bounds.Size()
	source.scale = float64(box.Dx()) / size.X
	source.draw = func(area geom.Rect, width, height int) (*image.RGBA, error) {
		drawn := image.NewRGBA(image.Rect(0, 0, width, height))
		zoom := geom.V(float64(width)/area.Size().X, float64(height)/area.Size().Y)
		x, y, corner := zoom.X*size.X/float64(box.Dx()), zoom.Y*size.Y/float64(box.Dy()), source.bounds.Min.Sub(area.Min)
		sampler := draw.Interpolator(draw.BiLinear)
		if min(x, y) >= 1 {
			sampler = draw.NearestNeighbor
		}
		sampler.Transform(drawn, f64.Aff3{x, 0, corner.X*zoom.X - x*float64(box.Min.X), 0, y, corner.Y*zoom.Y - y*float64(box.Min.Y)}, picture, box, draw.Src, nil)
		return drawn, nil
	}
	if !sameShape(size, picture) {
		note = fmt.Sprintf("the background is %d × %d pixels, and was stretched to fit the level; %[1]d × %.0[3]f would have the level's shape", box.Dx(), box.Dy(), size.Y*source.scale)
	}
	return source, note
}

func sameShape(size geom.Vec, picture image.Image) bool {
	return math.Abs(size.X/size.Y*float64(picture.Bounds().Dy())/float64(picture.Bounds().Dx())-1) < 0.02
}

// project returns the box in which some ground appears.
func (s *Source) project(ground geom.Rect) geom.Rect {
	corners := ground.Corners()
	for i, corner := range corners {
		corners[i] = s.view.ToScreen(corner)
	}
	return geom.BoundsOf(corners[:]...)
}

// Whole draws all the picture, so many pixels wide.
func (s *Source) Whole(width int) (*picture.Art, error) {
	if s == nil {
		return nil, nil
	}
	return s.part(s.bounds, float64(width)/s.bounds.Size().X)
}

// Detailed draws all the picture for zooming in: at its own size, if no side is then over so many pixels.
func (s *Source) Detailed(side int) (*picture.Art, error) {
	if s == nil {
		return nil, nil
	}
	return s.part(s.bounds, min(s.scale, float64(side)/max(s.bounds.Size().X, s.bounds.Size().Y)))
}

// Around draws what a panel of some width shows when it zooms in on some ground.
func (s *Source) Around(ground geom.Rect, width int) (*picture.Art, error) {
	if s == nil {
		return nil, nil
	}
	area := s.project(ground)
	size := area.Size()
	// A panel is about 4 wide to 3 high, and shows more than its area one way or the other.
	across := max(size.X, size.Y*4/3)
	half := geom.V(across, across).Scale(0.65)
	area = geom.Rect{Min: s.bounds.Nearest(area.Center().Sub(half)), Max: s.bounds.Nearest(area.Center().Add(half))}
	if area.Size().X == 0 || area.Size().Y == 0 {
		return nil, nil
	}
	return s.part(area, float64(width)/across)
}

// part draws an area of the picture at so many pixels to its unit.
func (s *Source) part(area geom.Rect, scale float64) (*picture.Art, error) {
	size := area.Size()
	scale = min(scale, math.Sqrt(mostPixels/(size.X*size.Y)), picture.MaxSize/max(size.X, size.Y))
	drawn, err := s.draw(area, max(int(math.Round(size.X*scale)), 1), max(int(math.Round(size.Y*scale)), 1))
	if err != nil {
		return nil, err
	}
	return &picture.Art{
		Image: drawn, TopLeft: s.view.ToGround(area.Min),
		TopRight: s.view.ToGround(geom.V(area.Max.X, area.Min.Y)), BottomLeft: s.view.ToGround(geom.V(area.Min.X, area.Max.Y)),
	}, nil
}
