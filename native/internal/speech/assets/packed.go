package assets

import (
	"bytes"
	"cmp"
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"hash"
	"hash/crc32"
	"io"
	"os"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
)

// A packingSink quantizes a safetensors file as it arrives, so the original is
// never on the disk. The result ends in its own CRC-32, since it has no pinned hash.
type packingSink struct {
	plain    plainSink
	packer   *weights.Packer
	checksum hash.Hash32 // of the packed bytes
	done     int64
}

// A resumePoint is saved after each tensor, beside the partial file. The hash's
// state stands in for the original's bytes, which are gone.
type resumePoint struct {
	Done, PackedSize int64
	Checksum         uint32
	Digest           []byte
}

func (s *packingSink) resumePath() string { return s.plain.partial.Name() + resumeSuffix }

func (s *packingSink) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		part := rest[:min(int64(len(rest)), max(s.packer.Wanted(), 1))]
		if _, err := s.packer.Write(part); errors.Is(err, weights.ErrFormat) {
			return 0, errWrongFile
		} else if err != nil {
			return 0, err
		}
		s.plain.digest.Write(part)
		s.done, rest = s.done+int64(len(part)), rest[len(part):]
		if !s.packer.Idle() {
			continue
		}
		if err := s.saveResumePoint(); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (s *packingSink) saveResumePoint() error {
	info, err := s.plain.partial.Stat()
	if err != nil {
		return err
	}
	digest, err := s.plain.digest.(encoding.BinaryMarshaler).MarshalBinary()
	if err != nil {
		return err
	}
	saved, err := json.Marshal(resumePoint{s.done, info.Size(), s.checksum.Sum32(), digest})
	if err != nil {
		return err
	}
	return folder.WriteFile(s.resumePath(), saved)
}

func (s *packingSink) resume() (int64, error) {
	if !s.restore() {
		return 0, s.restart()
	}
	return s.done, nil
}

// restore goes back to the saved resume point, and reports whether the partial file still agrees with it.
func (s *packingSink) restore() bool {
	var point resumePoint
	saved, err := os.ReadFile(s.resumePath())
	if err != nil || json.Unmarshal(saved, &point) != nil {
		return false
	}
	partial := s.plain.partial
	if _, err := io.CopyN(s.checksum, partial, point.PackedSize); err != nil || s.checksum.Sum32() != point.Checksum {
		return false
	}
	s.begin(point.Done)
	return errors.Join(
		s.plain.digest.(encoding.BinaryUnmarshaler).UnmarshalBinary(point.Digest),
		s.packer.Resume(io.NewSectionReader(partial, 0, point.PackedSize), point.Done),
		partial.Truncate(point.PackedSize),
	) == nil
}

func (s *packingSink) begin(done int64) {
	s.packer = weights.NewPacker(io.MultiWriter(s.plain.partial, s.checksum), weights.NativeFormat(), s.plain.file.Size)
	s.done = done
}

func (s *packingSink) restart() error {
	_ = os.Remove(s.resumePath()) // there may be none
	s.checksum.Reset()
	s.begin(0)
	return s.plain.restart()
}

func (s *packingSink) finish() error {
	if err := s.plain.finish(); err != nil {
		return err
	}
	_, err := s.plain.partial.Write(s.checksum.Sum(nil))
	return err
}

// packedIntact reports whether path is a finished packed file. One that was
// copied or restored from a backup has lost its receipt, and is not downloaded again.
func (s *Store) packedIntact(path string, owner File) bool {
	if s.hasReceipt(path, owner) {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() <= crc32.Size {
		return false
	}
	checksum := crc32.NewIEEE()
	if _, err := io.CopyN(checksum, file, info.Size()-crc32.Size); err != nil {
		return false
	}
	if trailer, err := io.ReadAll(file); err != nil || !bytes.Equal(trailer, checksum.Sum(nil)) {
		return false
	}
	s.saveReceipt(path, owner, info)
	return true
}

// PackedPath returns the path of a [File] that is Packed, in its packed form. If
// the store has only the original, as in speech.assetsDir, that is packed first.
func (s *Store) PackedPath(ctx context.Context, file File) (string, error) {
	// Path renews the receipt that Derive goes by.
	if _, err := s.Path(file); err != nil {
		return "", err
	}
	return s.Derive(ctx, file.Original(), file.cachedName(), func(originalPath, outPath string) error {
		original, err := os.Open(originalPath)
		if err != nil {
			return err
		}
		defer original.Close()
		defer context.AfterFunc(ctx, func() { original.Close() })()
		partial, err := openPartial(outPath)
		if err != nil {
			return err
		}
		defer partial.Close()
		out := newSink(file, partial)
		if err := out.restart(); err != nil {
			return err
		}
		if _, err := io.Copy(out, original); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
		return out.finish()
	})
}
