package speech

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// fullText returns all that was said. In a call, each turn is a labelled line.
func fullText(heard transcript.Transcript) string {
	var turns []string
	for rest := heard.Segments; len(rest) > 0; {
		length := 1
		for length < len(rest) && rest[length].Channel == rest[0].Channel {
			length++
		}
		turns = append(turns, rest[0].Label()+transcript.Transcript{Segments: rest[:length]}.Text())
		rest = rest[length:]
	}
	return strings.Join(turns, "\n")
}

func formatJSON(heard transcript.Transcript) []byte {
	data, _ := json.MarshalIndent(jsonOf(heard), "", "  ") // it came as JSON, so it holds no NaN
	return append(data, '\n')
}

// formatText writes a line for each segment, since readers cut long lines short.
func formatText(heard transcript.Transcript) []byte {
	var data []byte
	for _, segment := range heard.Segments {
		data = fmt.Appendf(data, "%s%s\n", segment.Label(), segment.Text)
	}
	return data
}
