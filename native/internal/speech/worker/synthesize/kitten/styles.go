//go:build speech

package kitten

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
)

// A voice has a style for each length of text.
const styleCount, styleWidth = 400, 256

// readStyles reads one voice's array from a NumPy .npz archive.
func readStyles(path, name string) ([]float32, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	array, err := fs.ReadFile(archive, name+".npy")
	if err != nil {
		return nil, err
	}
	// The elements follow a header of one line.
	styles := make([]float32, styleCount*styleWidth)
	start := max(0, len(array)-binary.Size(styles))
	for _, wanted := range []string{"'<f4'", "'fortran_order': False", fmt.Sprintf("(%d, %d)", styleCount, styleWidth)} {
		if !bytes.Contains(array[:start], []byte(wanted)) {
			return nil, fmt.Errorf("%s in %s is not a %d by %d array of float32", name, path, styleCount, styleWidth)
		}
	}
	_, err = binary.Decode(array[start:], binary.LittleEndian, styles)
	return styles, err
}
