//go:build speech

package device

import (
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/gen2brain/malgo"
)

// backends leaves out miniaudio's null backend, which would pretend to play.
// PipeWire is reached as PulseAudio.
var backends = []malgo.Backend{malgo.BackendCoreaudio, malgo.BackendPulseaudio, malgo.BackendAlsa}

// open starts the default device. Each stream has a connection of its own to
// the sound system, so one that was restarted or a new default is picked up.
func (s *stream) open() error {
	system, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return missing(s.direction)
	}
	disconnect := func() {
		_ = system.Uninit()
		system.Free()
	}
	device, ok := s.start(system.Context)
	if !ok {
		disconnect()
		return missing(s.direction)
	}
	s.release = func() {
		closed := make(chan struct{})
		go func() {
			device.Uninit()
			disconnect()
			close(closed)
		}()
		select {
		case <-closed:
		case <-time.After(time.Second): // miniaudio waits for ever on a sound server that has died
		}
	}
	return nil
}

func (s *stream) start(system malgo.Context) (*malgo.Device, bool) {
	kind := malgo.Playback
	if s.direction == microphone {
		kind = malgo.Capture
	}
	if devices, err := system.Devices(kind); err != nil || slices.ContainsFunc(devices, isPlaceholder) {
		return nil, false
	}
	config := malgo.DefaultDeviceConfig(kind)
	config.SampleRate = uint32(s.rate)
	period, periods := s.direction.buffering()
	config.PeriodSizeInMilliseconds, config.Periods = uint32(period.Milliseconds()), uint32(periods)
	config.NoFixedSizedCallback = 1
	config.Playback.Format, config.Playback.Channels = malgo.FormatF32, 1
	config.Capture.Format, config.Capture.Channels = malgo.FormatF32, 1
	config.Resampling.Linear.LpfOrder = 8
	device, err := malgo.InitDevice(system, config, malgo.DeviceCallbacks{Data: func(output, input []byte, frames uint32) {
		if kind == malgo.Capture {
			output = input
		}
		s.serve(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(output))), frames))
	}})
	if err != nil {
		return nil, false
	}
	if device.Start() != nil {
		device.Uninit()
		return nil, false
	}
	return device, true
}

// serve is the device's side: it fills a speaker's buffer, or empties a microphone's.
func (s *stream) serve(buffer []float32) {
	if s.direction == speaker {
		s.take(buffer)
	} else {
		s.put(buffer)
	}
	select {
	case s.served <- struct{}{}:
	default:
	}
}

// isPlaceholder recognises the defaults that a sound server makes up for
// missing hardware. With no microphone it offers whatever the speaker plays,
// which would let a video answer. A virtual device's monitor is someone's choice.
func isPlaceholder(device malgo.DeviceInfo) bool {
	name, _, _ := strings.Cut(string(device.ID[:]), "\x00")
	isHardware := strings.HasPrefix(name, "alsa_output.") || strings.HasPrefix(name, "bluez_")
	return device.IsDefault != 0 && (strings.HasPrefix(name, "auto_null") || isHardware && strings.HasSuffix(name, ".monitor"))
}
