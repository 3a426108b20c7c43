// Package dialogue is the language of the voice loop: what it says when something
// happens in a session, and what it makes of a spoken reply. It handles text
// only. The wording and the answers that it knows are English.
package dialogue

// An Event is something that the voice loop announces.
type Event struct {
	Kind string `json:"kind" enum:"finished,failed,stopped,due,permission,question"`
	// Text is the last message, or the reason for the failure.
	Text string `json:"text,omitempty" trim:"false"`
	// Names and Count are those of the timers that are due.
	Names      []string   `json:"names,omitempty"`
	Count      int        `json:"count,omitempty"`
	Permission Permission `json:"permission,omitzero"`
	Question   Question   `json:"question,omitzero"`
}

// A Script is the loop's side of one exchange.
type Script struct {
	Text string
	// Fallback is said instead if Text is in a language that the voice lacks.
	Fallback string
	// Language and Vocabulary are what to expect of the reply. One word is too
	// little to detect a language from.
	Language   string
	Vocabulary []string
}

// Script returns what to say about the event. With listening set, a request ends by asking for its answer.
func (e Event) Script(listening bool) Script {
	switch e.Kind {
	case "finished":
		return Script{Text: Finished(e.Text), Fallback: someResult}
	case "failed":
		return Script{Text: Failed(e.Text), Fallback: someFailure}
	case "stopped":
		return Script{Text: "The turn has stopped. What should I do instead?", Fallback: someResult}
	case "due":
		return Script{Text: Due(e.Names, e.Count), Fallback: someTimer}
	case "permission":
		// No vocabulary: favouring "yes" would have more mumbles written as one.
		return Script{Text: e.Permission.Words(listening), Fallback: somePermission, Language: "en"}
	default:
		return Script{Text: e.Question.Words(listening), Fallback: someQuestion, Language: "en", Vocabulary: e.Question.readOptions()}
	}
}

// A Reply is what was heard.
type Reply struct {
	Text string
	// Early and CutOff mean that its beginning, or its end, may be missing.
	Early, CutOff bool
}

// Understand judges the reply to the event, and returns the options that it chose, if any.
func (e Event) Understand(reply Reply) (Meaning, []int) {
	switch {
	case reply.CutOff:
		return Unclear, nil
	case e.Kind == "question":
		return e.Question.Answer(reply.Text)
	case e.Kind != "permission":
		return AsPrompt(reply.Text), nil
	}
	meaning := AsConsent(reply.Text)
	// "Do it" and "sure" are also how "don't do it" and "not sure" end.
	if meaning == Yes && reply.Early && prefixLength(skipping(wordsOf(reply.Text), courtesies), plainYeses) == 0 {
		return Unclear, nil
	}
	return meaning, nil
}
