//go:build !speech

package device

func (s *stream) open() error {
	return missing(s.direction).Next(`build with the tag "speech"`)
}
