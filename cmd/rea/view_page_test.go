package main

import (
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/evidence"
	"rea/internal/fixture"
	"rea/internal/live/web/cdp"
)

const (
	pseudocodePane = `[aria-label="Pseudocode"] `
	assemblyPane   = `[aria-label="Assembly"] `
	cursorRow      = `[aria-selected="true"]`
)

func TestViewerInChromium(t *testing.T) {
	parallel(t)
	tab := openViewerTab(t)
	b := compile(t, fixture.GCC, shop)
	for _, scene := range []struct {
		name string
		play func(*testing.T, viewerTab, build)
	}{
		{"reading", playReading}, {"package", playPackage}, {"versions", playVersions},
		{"evidence", playEvidence}, {"hostile text", playHostileText}, {"annotating", playAnnotating},
	} {
		t.Run(scene.name, func(t *testing.T) { scene.play(t, tab.in(t), b) })
	}
}

func playReading(t *testing.T, tab viewerTab, b build) {
	v := view(t, b.full)
	tab.visit(v.origin + "/#at=main")
	tab.shows("main", "the token is missing")
	tab.visit(v.link)
	tab.shows("h1", "main")
	tab.until("!location.href.includes('token')")

	tab.click(pseudocodePane+"a", "checkout")
	tab.shows("h1", "checkout")
	tab.answer("f", "complain")
	tab.shows(assemblyPane+".linked", "call   complain")
	tab.press("Enter")
	tab.shows("h1", "complain")
	tab.press("Escape")
	// The browser goes back a moment later, and until then the cursor is on complain's own heading.
	tab.shows("h1", "checkout")
	tab.shows(pseudocodePane+cursorRow, "complain(")

	// The link works the other way too, and the address bar follows.
	tab.press("Tab")
	tab.answer("f", "verify_licence")
	tab.shows(pseudocodePane+".linked", "verify_licence(")
	deep := decode[string](t, tab.until("location.hash.includes('pane=assembly') && location.href"))
	tab.do("Page.navigate", cdp.Params{"url": "about:blank"})
	tab.visit(deep)
	tab.shows(assemblyPane+cursorRow, "verify_licence")

	tab.press("2")
	tab.answer("/", "valid key")
	tab.shows(".references", "verify_licence")
	tab.press("x")
	tab.until("document.activeElement.ariaLabel === 'References'")
	tab.press("Enter")
	tab.shows(pseudocodePane+cursorRow, "is not valid")

	tab.press(" ")
	tab.shows(".node.selected", "printf")
	tab.until("document.querySelector('.edge.taken') && document.querySelector('.edge.fallen') && true")
	tab.until(`((boxes) => boxes.every((a) => boxes.every((b) => a === b || a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top)))(
		[...document.querySelectorAll('.node')].map((node) => node.getBoundingClientRect()))`)
	tab.press("c")
	tab.shows(".node.root", "verify_licence")
	tab.press("h", "Enter")
	tab.shows(".node.root", "checkout")
	tab.shows(".node", "computeShippingCost")

	tab.answer("g", "no_such_name")
	tab.shows("dialog .error", "neither a name")
	tab.press("Escape")
	tab.until("!document.querySelector('dialog')")
	before := tab.evaluate("getComputedStyle(document.body).backgroundColor")
	tab.press("t")
	tab.until("getComputedStyle(document.body).backgroundColor !== %s", before)
}

func playAnnotating(t *testing.T, tab viewerTab, b build) {
	tab.visit(view(t, b.stripped, "--at", b.address("verify_licence")).link)
	tab.answer("n", "0x10")
	tab.shows("dialog .error", "would be read as an address")
	tab.press("Escape")
	tab.until("!document.querySelector('dialog')")
	tab.answer("n", "check_key")
	tab.shows("aside .current", "check_key")
	tab.click(pseudocodePane+".name", "a1")
	tab.answer("n", "serial")
	tab.shows(pseudocodePane, "serial")
	tab.answer("f", "printf")
	tab.answer(";", "shown to the buyer")
	tab.shows(pseudocodePane+cursorRow, "shown to the buyer")
	tab.answer(":", "a draft")
	tab.shows(pseudocodePane+cursorRow, "// a draft")
	tab.answer(":", "the refusal")
	tab.until("!!%s && !%s", holding(pseudocodePane, "// the refusal"), holding(pseudocodePane, "a draft"))
	tab.press("m")
	tab.shows("#message", "Bookmarked")
	tab.press("3")
	tab.shows("aside .item", "◆")
	wantIn(t, rea(t, "decompile", b.stripped, "check_key"), "serial", "shown to the buyer")
}

func playPackage(t *testing.T, tab viewerTab, b build) {
	home := t.TempDir()
	fixture.Shell(t, home, `mkdir -p app/web; cp `+b.full+` shop; tar cf app/inner.tar shop; echo 'port = 8080' > app/settings.ini
		echo 'function price(n){return n*3}function total(n){return price(n)+1}total(2)' > app/web/cart.js; tar czf app.tgz app`, "tar")
	tab.visit(view(t, filepath.Join(home, "app.tgz")).link)
	tab.click(".item", "settings.ini")
	tab.shows(".code", "port = 8080")
	tab.click(".item", "inner.tar")
	tab.shows("h1", "inner.tar")
	tab.click(".item", "shop")
	tab.shows(pseudocodePane, "checkout(")
	tab.press("4")
	tab.answer("/", "cart")
	tab.shows("h1", "cart.js")
	tab.answer("/", "total")
	tab.click(pseudocodePane+"a", "price")
	tab.shows(pseudocodePane, "return n * 3;")
}

func playVersions(t *testing.T, tab viewerTab, b build) {
	newer := compile(t, fixture.GCC, strings.Replace(shop, "key % 7 != 3", "key == 999 || key % 7 != 3", 1))
	tab.visit(view(t, b.full, newer.full).link)
	tab.shows("aside .current", "verify_licence")
	tab.shows(`[aria-label="New version"] .added`, "999")
	tab.until("!%s && !!%s", holding(`[aria-label="Old version"]`, "999"), holding(`[aria-label="Old version"]`, "is not valid"))
	tab.press("Enter")
	tab.shows(pseudocodePane, "999")
}

func playEvidence(t *testing.T, tab viewerTab, b build) {
	workspace, bundle := t.TempDir(), filepath.Join(t.TempDir(), "case.json")
	record := decode[evidence.Record](t, []byte(rea(t, "decompile", b.full, "verify_licence", "--json", "--workspace", workspace)))
	rea(t, "record-unknown", "Why seven?", "--domain", "licence", "--severity", "high", "--supporting-evidence-ids", record.ID, "--workspace", workspace)
	rea(t, "evidence-export", workspace, bundle)
	tab.visit(view(t, bundle).link)
	tab.press("7")
	tab.click(".item", "Why seven?")
	tab.click(".facts a", "procedure_pseudo_code")
	tab.shows(".block", "is not valid")
	tab.shows(".facts a", "Why seven?")
	tab.click(".facts a", b.address("verify_licence"))
	tab.shows(assemblyPane, "printf")
}

func playHostileText(t *testing.T, tab viewerTab, _ build) {
	const markup = `<img src=x onerror=document.title='owned'>`
	b := compile(t, fixture.GCC, strings.Replace(shop, "usage: shop", `</span>`+markup+`\xe2\x80\xae" "exe.txt`, 1))
	directory := t.TempDir()
	fixture.Run(t, "objcopy", "--redefine-sym", "usage=<b>usage</b>", b.full, filepath.Join(directory, markup))
	tab.visit(view(t, directory).link)
	untouched := func() {
		t.Helper()
		tab.until(`!document.querySelector('img, b') && document.title !== 'owned' && !document.body.textContent.includes('\u202e')`)
	}
	tab.click(".item", markup)
	tab.shows("#file", markup)
	tab.click(".item", "<b>usage</b>")
	tab.shows(pseudocodePane, markup)
	untouched()
	tab.press("c")
	tab.shows(".node", "<b>usage</b>")
	untouched()
	tab.press("2")
	tab.shows("aside .item", markup)
	untouched()
}
