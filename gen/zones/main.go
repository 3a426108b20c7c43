// Command zones regenerates wasm/zone/data from the Python packages pinned in
// requirements.txt. It needs python3 with pip. From the repository root:
//
//	go run ./gen/zones
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	requirements = "gen/zones/requirements.txt"
	output       = "wasm/zone/data"
)

func main() {
	packages := flag.String("packages", "", "a folder where the requirements are already installed")
	flag.Parse()
	if err := run(*packages); err != nil {
		log.Fatal(err)
	}
}

func run(packages string) (err error) {
	if packages == "" {
		packages, err = os.MkdirTemp("", "zones")
		if err != nil {
			return err
		}
		defer os.RemoveAll(packages)
		pip := exec.Command("python3", "-m", "pip", "install", "--quiet", "--no-deps", "--target", packages, "-r", requirements)
		pip.Stderr = os.Stderr
		if err := pip.Run(); err != nil {
			return fmt.Errorf("installing %s: %w", requirements, err)
		}
	}
	db, err := readDatabase(os.DirFS(filepath.Join(packages, "tzdata", "zoneinfo")))
	if err != nil {
		return err
	}
	names, err := gatherNames(db, os.DirFS(packages))
	if err != nil {
		return err
	}
	index, rules, err := db.pack()
	if err != nil {
		return err
	}
	for file, content := range map[string][]byte{
		"version.txt": []byte(db.version), "zones.tsv": index, "rules.bin": rules, "names.bin": deflate(names.table()),
	} {
		if err := os.WriteFile(filepath.Join(output, file), content, 0o644); err != nil {
			return err
		}
	}
	log.Printf("IANA %s: %d zones, %d names", db.version, len(db.rules), len(names))
	return nil
}
