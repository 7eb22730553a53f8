//go:build browser

package browser

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

const patience = 20 * time.Second

var (
	screenshots = flag.String("screenshots", "", "save a picture of every page in this `folder`")
	chromium    *rod.Browser
)

func TestMain(m *testing.M) {
	flag.Parse()
	path, found := launcher.LookPath()
	if !found {
		log.Fatal("these tests need Chromium or Chrome on PATH")
	}
	// It is shown only the tests' own servers. Containers, in which CI runs, seldom allow its sandbox.
	process := launcher.New().Bin(path).Leakless(false).NoSandbox(true).
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost").Set("no-proxy-server").Set("hide-scrollbars").
		Set("allow-insecure-localhost")
	chromium = rod.New().ControlURL(process.MustLaunch()).NoDefaultDevice().MustConnect()
	defer process.Cleanup()
	defer process.Kill()
	m.Run()
}

// serve starts a sandbox with the console, and returns it with its address.
func serve(t *testing.T, options app.SandboxOptions) (*apptest.Sandbox, string) {
	if options.HTTP.Listen == "" {
		options.HTTP.Listen = "127.0.0.1:0"
	}
	sandbox := apptest.Start(t, options)
	return sandbox, "http://" + sandbox.HTTPAddr()
}

// tab is one person's browser. It finds things as they would, by their words.
type tab struct {
	t    *testing.T
	page *rod.Page
	site string
}

// open fails the test if a script throws, or if the content security policy stops anything.
func open(t *testing.T, site, path string) *tab {
	profile := chromium.MustIncognito()
	b := &tab{t, profile.MustPage(), site}
	ctx, cancel := b.page.WithCancel()
	var listening sync.WaitGroup
	listening.Go(ctx.EachEvent(
		func(e *proto.RuntimeExceptionThrown) {
			t.Errorf("a script failed: %s", e.ExceptionDetails.Exception.Description)
		},
		func(e *proto.LogEntryAdded) {
			if e.Entry.Source == proto.LogLogEntrySourceSecurity {
				t.Errorf("the browser stopped something: %s", e.Entry.Text)
			}
		},
	))
	t.Cleanup(func() {
		cancel()
		listening.Wait()
		b.must(profile.Close())
	})
	b.resize(1360, 860)
	b.visit(path)
	return b
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) resize(width, height int) {
	b.must(b.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}))
}

func (b *tab) visit(path string) {
	b.t.Helper()
	b.must(b.page.Timeout(patience).Navigate(b.site + path))
	b.must(b.page.Timeout(patience).WaitLoad())
}

func (b *tab) eval(script string) string {
	b.t.Helper()
	result, err := b.page.Timeout(patience).Eval(script)
	b.must(err)
	return result.Value.Str()
}

// find waits for the first visible element of a kind whose words, or whose label's, hold the text.
func (b *tab) find(selector, text string) *rod.Element {
	b.t.Helper()
	query := rod.Eval(`(selector, text) => document.readyState !== 'complete' || document.querySelector('[aria-busy]') ? null :
		[...document.querySelectorAll(selector)].find((e) => e.checkVisibility() &&
			(e.ariaLabel ?? e.labels?.[0]?.textContent ?? e.innerText).includes(text)) ?? null`, selector, text)
	var err error
	// A query fails while one page gives way to the next.
	for start := time.Now(); time.Since(start) < patience; time.Sleep(30 * time.Millisecond) {
		var element *rod.Element
		if element, err = b.page.Sleeper(rod.NotFoundSleeper).ElementByJS(query); err == nil {
			return element
		}
	}
	b.t.Fatalf("no %s has %q (%v). The page says:\n%s", selector, text, err, b.text())
	return nil
}

func (b *tab) text() string { return b.eval(`() => document.body.innerText`) }

func (b *tab) click(text string) {
	b.t.Helper()
	b.press("a, button, summary", text)
}

// press uses the mouse, and so misses whatever is covered.
func (b *tab) press(selector, text string) {
	b.t.Helper()
	element := b.find(selector, text)
	b.must(proto.DOMScrollIntoViewIfNeeded{ObjectID: element.Object.ObjectID}.Call(element))
	shape, err := element.Shape()
	b.must(err)
	b.must(b.page.Mouse.MoveTo(*shape.OnePointInside()))
	b.must(b.page.Mouse.Click(proto.InputMouseButtonLeft, 1))
}

func (b *tab) fill(label, text string) {
	b.t.Helper()
	b.press("input, textarea", label)
	b.eval(`() => document.activeElement.select()`)
	b.must(b.page.InsertText(text))
}

func (b *tab) choose(label, option string) {
	b.t.Helper()
	b.must(b.find("select", label).Timeout(patience).Select([]string{option}, true, rod.SelectorTypeText))
}

func (b *tab) sees(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.find("main", text)
	}
}

func (b *tab) lacks(text string) {
	b.t.Helper()
	if strings.Contains(b.text(), text) {
		b.t.Errorf("the page has %q:\n%s", text, b.text())
	}
}

func (b *tab) workAs(role string) {
	b.t.Helper()
	b.click("Sandbox")
	b.press(".choice", role)
	b.find(".menu > summary", role)
}

// faults lists what would hinder someone on a phone or with a screen reader.
const faults = `() => {
	const all = (selector) => [...document.querySelectorAll(selector)], ids = all('[id]').map((e) => e.id);
	const named = (e) => e.ariaLabel || e.labels?.length || e.matches('a, button, summary') && e.textContent.trim();
	return [
		document.documentElement.scrollWidth > innerWidth && 'it scrolls sideways',
		all('h1').length !== 1 && 'it has not one h1',
		...ids.filter((id, i) => ids.indexOf(id) !== i).map((id) => 'two elements are #' + id),
		...all('a, button, summary, select, textarea, input:not([type=hidden])').filter((e) => !named(e)).map((e) => 'no name: ' + e.outerHTML),
	].filter(Boolean).join('; ');
}`

// look checks the page at a desk's width and a phone's, and takes its pictures if they are wanted.
func (b *tab) look(name string) {
	b.t.Helper()
	for _, size := range []struct {
		name  string
		width int
	}{{"phone", 375}, {"wide", 1360}} {
		b.resize(size.width, 860)
		if found := b.eval(faults); found != "" {
			b.t.Errorf("%s, %s: %s", name, size.name, found)
		}
		for _, scheme := range []string{"dark", "light"} {
			if *screenshots != "" {
				b.must(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}.Call(b.page))
				b.save(name + "-" + size.name + "-" + scheme)
			}
		}
	}
}

func (b *tab) save(name string) {
	picture, err := b.page.Screenshot(true, nil)
	b.must(err)
	b.must(os.MkdirAll(*screenshots, 0o755))
	b.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
}
