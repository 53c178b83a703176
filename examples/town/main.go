// Town is a small isometric strategy game that runs in the browser. This command
// builds it to WebAssembly and serves it to this computer alone:
//
//	go run ./examples/town
//
// The part that uses the library is in internal/game, with its Tiled map.
package main

import (
	"bytes"
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
)

//go:embed page
var embedded embed.FS

func main() {
	log.SetFlags(0)
	log.SetPrefix("town: ")
	port := flag.Int("port", 8144, "the port to serve on. A browser keeps its saved game by the port, so keep to one")
	if flag.Parse(); flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; the only option is -port", flag.Arg(0))
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(*port)))
	if err != nil {
		log.Fatalf("%v; the town may be running already. If not, choose another -port", err)
	}
	log.Print("building for WebAssembly…")
	site, err := newSite()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%s/ in a browser. Ctrl-C stops.\n", listener.Addr())
	log.Fatal((&http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}

// newSite builds the client, and returns a handler that serves all from memory.
func newSite() (http.Handler, error) {
	folder, err := os.MkdirTemp("", "town")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	source, err := sourceFolder()
	if err != nil {
		return nil, err
	}
	wasm := filepath.Join(folder, "town.wasm")
	if _, err := goForWasm(source, "build", "-o", wasm, "github.com/gridless/gridless/examples/town/internal/client"); err != nil {
		return nil, err
	}
	root, err := goForWasm(source, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return nil, err
	}
	site := http.NewServeMux()
	site.Handle("GET /", http.FileServerFS(page))
	// The loader must come from the Go that built the client.
	for _, file := range []string{wasm, filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		site.HandleFunc("GET /"+filepath.Base(file), func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(content))
		})
	}
	return site, nil
}

// sourceFolder returns the folder of this file, or "" for the current one. Built
// with -trimpath, a program knows only where it is in the module cache, if it is there.
func sourceFolder() (string, error) {
	_, source, _, _ := runtime.Caller(0)
	switch folder := filepath.Dir(source); {
	case filepath.IsAbs(folder):
		return folder, nil
	case strings.Contains(folder, "@"):
		cache, err := goForWasm("", "env", "GOMODCACHE")
		return filepath.Join(cache, folder), err
	}
	return "", nil
}

// goForWasm runs the go command in a folder.
func goForWasm(folder string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = folder
	command.Env, command.Stderr = append(command.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w; the town needs Go and its own source, so start it with go run ./examples/town", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
