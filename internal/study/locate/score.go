package locate

import (
	"cmp"
	"math"
)

// rarity makes "licence" count for more than "file", which many of all the clues hold.
func rarity(holders float64, all int) float64 {
	if holders == 0 {
		return 0
	}
	return math.Log(1 + float64(all)/max(holders, 1))
}

// wordiness makes a word count for less in a help screen than in a short message.
func wordiness(words int) float64 {
	const shortMessage, perDoubling = 4, 0.2
	return 1 + perDoubling*math.Log2(1+float64(words)/shortMessage)
}

// score adds up leads, which are strongest first, for a unit of some size and a query of so many words.
func score(leads []lead, size, words int) float64 {
	const (
		// fade makes each further phrase match add less than the one before.
		fade = 5
		// A large unit matches by chance. Each doubling of its size from smallUnit costs these shares.
		smallUnit                             = 512
		phraseLoss, togetherLoss, scatterLoss = 0.02, 0.04, 0.12
	)
	var (
		phrase   float64
		together float64 // the most that one clue holds of the words
	)
	bestOf := make([]float64, words) // each word counts once, wherever it is
	fading := 1.0
	for _, l := range distinct(leads) {
		if l.words == nil {
			phrase += fading * l.weight()
			fading /= fade
			continue
		}
		together = max(together, l.weight())
		for i, share := range l.words {
			bestOf[i] = max(bestOf[i], share*l.strength)
		}
	}
	scattered := 0.0
	for _, share := range bestOf {
		scattered += share
	}
	bulk := math.Log2(1 + float64(size)/smallUnit)
	total := phrase/(1+phraseLoss*bulk) + (together/(1+togetherLoss*bulk)+scattered/(1+scatterLoss*bulk))/2
	// Rounding keeps the last bits of floating point, which differ between CPUs, out of the order.
	return math.Round(total*1000) / 1000
}

// distinct keeps the first lead of each text, since an import is both a stub and a slot.
func distinct(leads []lead) (kept []lead) {
	type key struct {
		text   string
		phrase bool
	}
	seen := map[key]bool{}
	for _, l := range leads {
		if k := (key{l.Text, l.words == nil}); !seen[k] {
			seen[k] = true
			kept = append(kept, l)
		}
	}
	return kept
}

// better orders candidates. Among equals the smaller unit is the more specific.
func better(a, b *Candidate) int {
	return cmp.Or(
		cmp.Compare(b.Score, a.Score), cmp.Compare(a.Size, b.Size), cmp.Compare(a.Corpus, b.Corpus), cmp.Compare(a.ID, b.ID))
}
