package spoken

import "strings"

// codeRules read what is said a character or a group at a time.
func codeRules() []rule {
	return []rule{
		newRule(`[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b`, func(r *reader, m []string) bool {
			return r.sayGroups(strings.Split(m[0], "-"))
		}),
		newRule(`(?:0x[[:xdigit:]]+|[0-9a-f]{6,}|[0-9A-F]{6,})\b`, func(r *reader, m []string) bool {
			// "facade" and "123456" are not hashes, and nor is "12000f".
			inner := m[0][:len(m[0])-1]
			return strings.ContainsAny(m[0], "0123456789") && strings.Trim(inner, "0123456789") != "" && r.say(characters(m[0]))
		}),
		newRule(`\+\d{1,3}(?:[ -]\(?\d{2,4}\)?){2,5}\b|(?:1-)?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}\b|\d{3}-0\d{3}\b|555-\d{4}\b|\d{4}(?:[ -]\d{4}){3}\b`,
			func(r *reader, m []string) bool {
				if m[0][0] == '+' {
					r.add("plus")
				}
				return r.sayGroups(strings.FieldsFunc(m[0], func(c rune) bool { return !isDigit(byte(c)) }))
			}),
	}
}

func (r *reader) sayGroups(groups []string) bool {
	for i, group := range groups {
		if i > 0 {
			r.mark(',')
		}
		r.add(characters(group))
	}
	return true
}

// characters names each letter and digit.
func characters(code string) string {
	names := strings.Split(strings.ToUpper(code), "")
	for i, name := range names {
		if isDigit(name[0]) {
			names[i] = oneByOne(name)
		}
	}
	return strings.Join(names, " ")
}

// dotted reads a version or an address.
func dotted(numbers, dot string) string {
	parts := strings.Split(numbers, ".")
	for i, part := range parts {
		parts[i] = inPairs(part)
	}
	return strings.Join(parts, " "+dot+" ")
}

// readDigits reads a number that is part of a name, as in "sha256" or "go1.26".
func (r *reader) readDigits() {
	r.add(inPairs(r.take(isDigit)))
	for r.ahead(1) == '.' && isDigit(r.ahead(2)) {
		r.at++
		r.add("point", inPairs(r.take(isDigit)))
	}
}
