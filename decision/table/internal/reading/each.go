package reading

import "slices"

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		n += flag(holds(item))
	}
	return n
}

func some[T any](items []T, holds func(T) bool) bool { return slices.ContainsFunc(items, holds) }

func every[T any](items []T, holds func(T) bool) bool {
	return !some(items, func(item T) bool { return !holds(item) })
}

func filter[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

// find returns the first of lines that holds, or nil.
func find(lines []*line, holds func(*line) bool) *line {
	if i := slices.IndexFunc(lines, holds); i >= 0 {
		return lines[i]
	}
	return nil
}

// last returns the last of items, or the zero value.
func last[T any](items []T) (item T) {
	if len(items) > 0 {
		item = items[len(items)-1]
	}
	return item
}

func setOf(lines []*line) map[*line]bool {
	set := make(map[*line]bool, len(lines))
	for _, l := range lines {
		set[l] = true
	}
	return set
}
