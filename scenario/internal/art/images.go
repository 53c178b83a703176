package art

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"path"
	"strings"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// maxScenePixels holds all the images of a scene to 512 MiB.
const maxScenePixels = 2 * source.MaxPixels

// Decode decodes an image, unless its header shows that it has more than some number of pixels.
func Decode(data []byte, most int) (image.Image, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) && !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP or WebP")
	} else if err == nil && (header.Width < 1 || header.Height < 1) {
		return nil, errors.New("it has no pixels")
	} else if err == nil && float64(header.Width)*float64(header.Height) > float64(most) {
		return nil, fmt.Errorf("at %d × %d it passes the limit of %d pixels in one image (8192 × 8192), or of %d in all; scale it down",
			header.Width, header.Height, source.MaxPixels, maxScenePixels)
	}
	var decoded image.Image
	if err == nil {
		decoded, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged or cut short: %w", err)
	}
	return decoded, nil
}

type imageKey struct{ name, transparent string }

// Open returns the image that a path refers to, with one colour made transparent if that is
// given. If there is no path it returns nil, and so it does, with a note, if the image can't be had.
func (s *Scene) Open(reference, transparent tree.Value) *image.RGBA {
	name := reference.Text()
	if name == "" {
		return nil
	}
	key := imageKey{path.Join(path.Dir(reference.File.Name), name), transparent.Raw}
	return s.load(key, name, func() ([]byte, error) { return reference.Bytes(name) })
}

// Embedded is Open for an image that stands in the level's file, in base64.
func (s *Scene) Embedded(data, transparent tree.Value) *image.RGBA {
	return s.load(imageKey{fmt.Sprint(data.File.Name, "\x00", data.Offset), transparent.Raw}, "embedded in "+data.File.Name, func() ([]byte, error) {
		return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(data.Raw), ""))
	})
}

// Whole is Open for a file that is itself an image.
func (s *Scene) Whole(file *source.File) *image.RGBA {
	return s.load(imageKey{name: file.Name}, file.Name, func() ([]byte, error) { return file.PNG, nil })
}

func (s *Scene) load(key imageKey, name string, read func() ([]byte, error)) *image.RGBA {
	if known, ok := s.images[key]; ok {
		return known
	} else if s.images == nil {
		s.images = map[imageKey]*image.RGBA{}
	}
	s.images[key] = nil
	data, err := read()
	var decoded image.Image
	if err == nil {
		decoded, err = Decode(data, min(source.MaxPixels, maxScenePixels-s.pixels))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid):
		s.missing = append(s.missing, name)
	case err != nil:
		s.Note("the art lacks the image %s: %v", source.Quote(name), err)
	default:
		s.images[key] = premultiplied(decoded, key.transparent)
		s.pixels += len(s.images[key].Pix) / 4
	}
	return s.images[key]
}

func premultiplied(decoded image.Image, transparent string) *image.RGBA {
	pixels, ok := decoded.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
		draw.Draw(pixels, pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	}
	if key, ok := ParseColor(transparent); ok {
		for pixel := pixels.Pix; len(pixel) >= 4; pixel = pixel[4:] {
			if [4]byte(pixel) == [4]byte{key.R, key.G, key.B, 255} {
				clear(pixel[:4])
			}
		}
	}
	return pixels
}
