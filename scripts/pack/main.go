// Command pack writes a self-contained tarball to dist/: the npm package with
// its programs, their licences and their checksums. Run it from the root once
// dist/ is built. Its argument, such as darwin-arm64, names another platform,
// whose tarball has no speech program since that needs cgo.
package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// Go's names for the platforms, by Node's.
var platforms = map[string]string{
	"linux-x64": "linux/amd64", "linux-arm64": "linux/arm64",
	"darwin-x64": "darwin/amd64", "darwin-arm64": "darwin/arm64",
	"win32-x64": "windows/amd64", "win32-arm64": "windows/arm64",
}

const here = runtime.GOOS + "/" + runtime.GOARCH

func main() {
	log.SetFlags(0)
	platform := strings.Join(os.Args[1:], " ")
	for name, target := range platforms {
		if platform == "" && target == here {
			platform = name
		}
	}
	if platforms[platform] == "" {
		log.Fatal("the platform is linux, darwin or win32, followed by -x64 or -arm64")
	}
	tarball, err := pack(platform)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tarball)
}

func pack(platform string) (string, error) {
	// Staging keeps checksums out of the checkout, whose programs change with each build.
	stage, err := os.MkdirTemp("dist", "stage-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(stage)
	for _, step := range []func(stage, platform string) error{copyPackage, crossCompile, writeLicences, writeChecksums} {
		if err := step(stage, platform); err != nil {
			return "", err
		}
	}
	packed, err := output(nil, "npm", "pack", "--loglevel=error", "--pack-destination", stage, "./"+stage)
	if err != nil {
		return "", err
	}
	tarball, err := filepath.Abs(fmt.Sprintf("dist/opencode-utilities-%s-%s.tgz", tool.Version, platform))
	if err != nil {
		return "", err
	}
	return tarball, os.Rename(filepath.Join(stage, packed), tarball)
}

// copyPackage stages the files that package.json names.
func copyPackage(stage, _ string) error {
	listing, err := output(nil, "npm", "pack", "--dry-run", "--json")
	if err != nil {
		return err
	}
	var packages []struct{ Files []struct{ Path string } }
	if err := json.Unmarshal([]byte(listing), &packages); err != nil {
		return err
	}
	for _, file := range packages[0].Files {
		staged := filepath.Join(stage, file.Path)
		if err := os.MkdirAll(filepath.Dir(staged), 0o755); err != nil {
			return err
		}
		if err := copyFile(file.Path, staged); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, info.Mode())
}

func crossCompile(stage, platform string) error {
	if platforms[platform] == here {
		return nil
	}
	bin := filepath.Join(stage, "dist", "bin")
	if err := os.RemoveAll(bin); err != nil {
		return err
	}
	system, architecture, _ := strings.Cut(platforms[platform], "/")
	_, err := output([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture},
		"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", bin+"/", "./native/cmd/utilities")
	return err
}

// writeChecksums writes what plugin/runtime/prebuilt.ts checks before a program first starts.
func writeChecksums(stage, platform string) error {
	programs := map[string]map[string]string{"reactor": {}, "helper": {}, "speech": {}}
	dist := os.DirFS(filepath.Join(stage, "dist"))
	err := fs.WalkDir(dist, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "licenses") {
			return err
		}
		program := "speech" // its libraries too
		switch strings.TrimSuffix(path, ".exe") {
		case "utilities.wasm":
			program = "reactor"
		case "bin/utilities":
			program = "helper"
		}
		data, err := fs.ReadFile(dist, path)
		sum := sha256.Sum256(data)
		programs[program][path] = hex.EncodeToString(sum[:])
		return err
	})
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(map[string]any{"platform": platform, "programs": programs}, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(stage, "dist", "checksums.json"), data, 0o644)
}

func output(environment []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
