package audio

// The MP3 decoder drops the padding byte of 22.05 kHz frames at some bit rates,
// and then makes noise. One of those is 32 kbit/s, the usual setting for speech:
// LAME and ffmpeg write it by default for 22.05 kHz mono, and "lame -b 32" for
// any mono source from that rate up. All those files would otherwise need ffmpeg.
//
// A frame's sound may start in earlier frames (the bit reservoir), so every
// frame of such a file is rewritten: at the highest bit rate, with all of its
// sound inside it.
const (
	misreadRate   = 22_050
	repackedSize  = 522 // 160 kbit/s
	maxReachBack  = 255
	maxRepackable = repackedSize - maxReachBack
)

func isMisread(frame []byte) bool {
	header, padded := parseMP3Header(frame), frame[2]&2 != 0
	// The decoder pads a frame of twice the samples, and halves that.
	return header.rate == misreadRate && padded && (2*header.samples/8*header.bitrate/header.rate+1)/2 != header.size
}

type repacker struct{ reservoir, frame []byte }

func (r *repacker) repack(frame []byte) []byte {
	sideStart, sideSize := 4, 17
	if hasChecksum := frame[1]&1 == 0; hasChecksum {
		sideStart += 2
	}
	if parseMP3Header(frame).channels == 1 {
		sideSize = 9
	}
	side, sound := frame[sideStart:sideStart+sideSize], frame[sideStart+sideSize:]
	r.frame = append(r.frame[:0], make([]byte, repackedSize)...)
	const noChecksum, highestUnpadded = 0x01, 0xE0
	copy(r.frame, []byte{frame[0], frame[1] | noChecksum, highestUnpadded, frame[3]})
	start := len(r.reservoir) - int(side[0])
	r.reservoir = append(r.reservoir, sound...)
	if start >= 0 { // else its beginning was cut off, and it stays silent
		copy(r.frame[5:], side[1:])
		copy(r.frame[4+sideSize:], r.reservoir[start:])
	}
	r.reservoir = r.reservoir[max(0, len(r.reservoir)-maxReachBack):]
	return r.frame
}
