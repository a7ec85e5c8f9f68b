package web

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// Storage is what the page's origin keeps in the browser.
type Storage struct {
	// Counts has an entry for each area that could be read.
	Counts map[string]int `json:"counts"`
	Items  []Item         `json:"items"`
}

// An Item is a cookie, a key of local or session storage, a database or a cache.
type Item struct {
	Area     string `json:"area"`
	Key      string `json:"key"`
	Bytes    int    `json:"bytes,omitzero"`
	HTTPOnly bool   `json:"http_only,omitzero"`
	// Fingerprint is the value's digest, or its placeholder if it holds a secret, which a digest would let one guess.
	Fingerprint string `json:"fingerprint,omitzero"`
	// Value is given only when secrets are shown.
	Value string `json:"value,omitzero"`
}

// Sweep implements redact.Subject. It drops the value once that has been judged.
func (item *Item) Sweep(p *redact.Pass) {
	p.Code(&item.Key)
	value := item.Value
	if item.Area == "cookie" {
		p.Cookie(item.Key, &item.Value)
	} else {
		p.Stored(item.Key, &item.Value)
	}
	p.Then(func() {
		if item.Fingerprint != "" && item.Value != value {
			item.Fingerprint = p.Placeholder(value)
		}
		item.Value = ""
	})
}

func (o *Observer) storage(ctx context.Context) (Storage, error) {
	s := Storage{Counts: map[string]int{}}
	tree, err := o.frames(ctx)
	if err != nil {
		return s, err
	}
	origin := tree.Frame.SecurityOrigin
	for _, area := range []struct {
		name string
		read func() ([]Item, error)
	}{
		{"cookie", func() ([]Item, error) { return o.cookies(ctx, tree.Frame.URL) }},
		{"local", func() ([]Item, error) { return o.webStorage(ctx, origin, true) }},
		{"session", func() ([]Item, error) { return o.webStorage(ctx, origin, false) }},
		{"indexeddb", func() ([]Item, error) { return o.named(ctx, "IndexedDB.requestDatabaseNames", origin) }},
		{"cache", func() ([]Item, error) { return o.named(ctx, "CacheStorage.requestCacheNames", origin) }},
	} {
		items, err := area.read()
		if cdp.Optional(err) != nil {
			return s, err
		} else if err != nil {
			continue
		}
		slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(a.Key, b.Key) })
		s.Counts[area.name] = len(items)
		for _, item := range items {
			item.Area, item.Bytes = area.name, len(item.Value)
			if o.options.StorageFingerprints && item.Value != "" {
				item.Fingerprint = capture.Digest([]byte(item.Value))
			}
			o.redactor.Read(&item)
			if (o.options.StorageKeys || o.options.StorageFingerprints) && o.admits(o.Target.URL, len(s.Items)) {
				s.Items = append(s.Items, item)
			}
		}
	}
	return s, nil
}

func (o *Observer) cookies(ctx context.Context, address string) (items []Item, err error) {
	var reply struct {
		Cookies []struct {
			Name, Value string
			HTTPOnly    bool
		}
	}
	err = o.conn.Call(ctx, "Network.getCookies", cdp.Params{"urls": []string{address}}, &reply)
	for _, c := range reply.Cookies {
		items = append(items, Item{Key: c.Name, Value: c.Value, HTTPOnly: c.HTTPOnly})
	}
	return items, err
}

func (o *Observer) webStorage(ctx context.Context, origin string, local bool) (items []Item, err error) {
	var reply struct{ Entries [][2]string }
	id := cdp.Params{"securityOrigin": origin, "isLocalStorage": local}
	err = o.conn.Call(ctx, "DOMStorage.getDOMStorageItems", cdp.Params{"storageId": id}, &reply)
	for _, entry := range reply.Entries {
		items = append(items, Item{Key: entry[0], Value: entry[1]})
	}
	return items, err
}

// named lists databases or caches.
func (o *Observer) named(ctx context.Context, method, origin string) (items []Item, err error) {
	var reply struct {
		DatabaseNames []string
		Caches        []struct{ CacheName string }
	}
	err = o.conn.Call(ctx, method, cdp.Params{"securityOrigin": origin}, &reply)
	for _, name := range reply.DatabaseNames {
		items = append(items, Item{Key: name})
	}
	for _, c := range reply.Caches {
		items = append(items, Item{Key: c.CacheName})
	}
	return items, err
}
