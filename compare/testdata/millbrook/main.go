// Millbrook writes the level of that name, and its art, into the current folder.
// The tests review it, and so does the README's picture.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"os"
	"strings"
)

// The plan has a letter for each cell: . grass, * flowers, : path, ~ water, = bridge, " crops, # wall,
// T tree, P pine, W well. H and M are the near corners of a house and the mill, and h their other cells.
var plan = strings.Fields(`
	PPT.....PP.~~.PP.PT.PP
	P...hh....T~~.........
	T.*.hH.hh..~~.#######.
	.....:.hH..~~.#T.*.T#.
	.hh..:..:..~~.#..T..#.
	.hH::::::*.~~.#T...*#.
	....:.W.:..~~.#*....#.
	*...:...:..~~.###:###.
	....:::::::==:::::....
	.hh.:...:::==::*...*..
	.hH::.*.:..~~.:..hh...
	....:...:.T~~.:::hM...
	."""".T.:..~~~........
	."""".*.:...~~."""".*.
	T"""""..:.P.~~."""".TP
	PT......:.PP~~.....PPP`)

// An object is a point in the middle of a cell, with the tile that stands there.
var objects = []struct {
	name, class string
	x, y, tile  int
}{
	{"Spawn", "spawn", 8, 14, hero},
	{"Baker", "npc", 3, 7, villager},
	{"Miller", "npc", 20, 10, villager},
	{"Chest", "item", 19, 4, chest},
}

func main() {
	var sheet bytes.Buffer
	if err := png.Encode(&sheet, drawTiles()); err != nil {
		log.Fatal(err)
	}
	for name, content := range map[string][]byte{"millbrook.png": sheet.Bytes(), "millbrook.tmx": []byte(level())} {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

func level() string {
	var text strings.Builder
	width, height, id := len(plan[0]), len(plan), 0
	fmt.Fprintf(&text, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="isometric" renderorder="right-down" width="%d" height="%d" tilewidth="64" tileheight="32">
 <tileset firstgid="1" name="millbrook" tilewidth="%d" tileheight="%[3]d" tilecount="%d" columns="%d">
  <tileoffset x="-32" y="0"/>
  <image source="millbrook.png" width="%d" height="%d"/>
 </tileset>
`, width, height, side, columns*rows, columns, side*columns, side*rows)
	layer := func(name string, tileAt func(x, y int, letter byte) int) {
		var lines []string
		for y, row := range plan {
			var cells []string
			for x := range row {
				cells = append(cells, fmt.Sprint(tileAt(x, y, row[x])))
			}
			lines = append(lines, strings.Join(cells, ","))
		}
		fmt.Fprintf(&text, " <layer name=%q width=\"%d\" height=\"%d\"><data encoding=\"csv\">\n%s\n</data></layer>\n", name, width, height, strings.Join(lines, ",\n"))
	}
	layer("Ground", func(x, y int, letter byte) int {
		if tile, special := map[byte]int{':': path, '~': water, '=': bridge, '"': crops, '*': flowers}[letter]; special {
			return tile
		}
		return grass + (x*x+3*y+x*y)%2
	})
	layer("Things", func(x, y int, letter byte) int {
		for _, o := range objects {
			if o.x == x && o.y == y {
				return o.tile
			}
		}
		if x == 17 && y == 7 {
			return barrel
		}
		return map[byte]int{'#': wall, 'T': tree, 'P': pine, 'W': well, 'H': house, 'M': mill}[letter]
	})

	// An isometric map's objects count 32 pixels to a cell along both axes.
	object := func(attributes string, x, y, w, h float64, shape string) {
		id++
		fmt.Fprintf(&text, "  <object id=\"%d\" %s x=\"%.4g\" y=\"%.4g\" width=\"%.4g\" height=\"%.4g\">%s</object>\n", id, attributes, 32*x, 32*y, 32*w, 32*h, shape)
	}
	text.WriteString(" <objectgroup name=\"Collisions\" visible=\"0\">\n")
	for y, row := range plan {
		for x := 0; x < width; x++ {
			run := len(row[x:]) - len(strings.TrimLeft(row[x:], row[x:x+1]))
			switch fx, fy := float64(x), float64(y); row[x] {
			case '~', '#':
				object(map[byte]string{'~': `name="brook"`, '#': `name="orchard wall"`}[row[x]], fx, fy, float64(run), 1, "")
				x += run - 1
			case 'H', 'M':
				object(map[byte]string{'H': `name="house"`, 'M': `name="mill"`}[row[x]], fx-0.85, fy-0.85, 1.7, 1.7, "")
			case 'T', 'P':
				object(`name="trunk"`, fx+0.35, fy+0.35, 0.3, 0.3, "<ellipse/>")
			case 'W':
				object(`name="well"`, fx+0.1, fy+0.1, 0.8, 0.8, "<ellipse/>")
			}
		}
	}
	object(`name="barrel"`, 17, 7.25, 0.5, 0.5, "<ellipse/>")
	text.WriteString(" </objectgroup>\n <objectgroup name=\"Objects\">\n")
	for _, o := range objects {
		object(fmt.Sprintf("name=%q type=%q", o.name, o.class), float64(o.x)+0.5, float64(o.y)+0.5, 0, 0, "<point/>")
	}
	return text.String() + " </objectgroup>\n</map>\n"
}
