package res

import (
	"strconv"
	"strings"

	"rea/internal/base/binread"
)

// A config says which devices a variant is for. Its numbers are as the binary table has them; 0 is any.
type config struct {
	mcc, mnc                                     int
	locale                                       string
	direction, smallestWidth, width, height      int
	size, long, round, gamut, hdr                int
	orientation, mode, night, density            int
	touch, keys, keyboard, navHidden, navigation int
	widthPixels, heightPixels, sdk               int
}

func readConfig(v binread.View) config {
	return config{
		mcc: v.LE16(4), mnc: v.LE16(6), locale: readLocale(v), orientation: v.U8(12), touch: v.U8(13), density: v.LE16(14),
		keyboard: v.U8(16), navigation: v.U8(17), keys: v.U8(18) & 3, navHidden: v.U8(18) >> 2 & 3,
		widthPixels: v.LE16(20), heightPixels: v.LE16(22), sdk: v.LE16(24),
		size: v.U8(28) & 15, long: v.U8(28) >> 4 & 3, direction: v.U8(28) >> 6, mode: v.U8(29) & 15, night: v.U8(29) >> 4 & 3,
		smallestWidth: v.LE16(30), width: v.LE16(32), height: v.LE16(34), round: v.U8(48) & 3, gamut: v.U8(49) & 3, hdr: v.U8(49) >> 2 & 3,
	}
}

// readLocale returns a BCP 47 tag.
func readLocale(v binread.View) string {
	code := func(at int, base byte) string {
		if packed := v.BE16(at); packed&0x8000 != 0 { // three letters of five bits
			return string([]byte{base + byte(packed&31), base + byte(packed>>5&31), base + byte(packed>>10&31)})
		}
		return v.Text(at, 2)
	}
	script := v.Text(36, 4)
	if v.U8(52) != 0 { // it was computed, not given
		script = ""
	}
	return strings.Join(strings.Fields(code(8, 'a')+" "+script+" "+code(10, '0')+" "+v.Text(40, 8)), "-")
}

// String returns the qualifiers of a resource directory.
func (c config) String() string {
	var parts []string
	number := func(prefix string, n int, suffix string) {
		if n != 0 {
			parts = append(parts, prefix+strconv.Itoa(n)+suffix)
		}
	}
	word := func(n int, words ...string) {
		if n > 0 && n <= len(words) && words[n-1] != "" {
			parts = append(parts, words[n-1])
		}
	}
	number("mcc", c.mcc, "")
	number("mnc", c.mnc, "")
	if tags := strings.Split(c.locale, "-"); len(tags) > 2 || len(tags) == 2 && len(tags[1]) > 3 {
		parts = append(parts, "b+"+strings.Join(tags, "+"))
	} else if c.locale != "" {
		parts = append(parts, strings.Join(tags, "-r"))
	}
	word(c.direction, "ldltr", "ldrtl")
	number("sw", c.smallestWidth, "dp")
	number("w", c.width, "dp")
	number("h", c.height, "dp")
	word(c.size, "small", "normal", "large", "xlarge")
	word(c.long, "notlong", "long")
	word(c.round, "notround", "round")
	word(c.gamut, "nowidecg", "widecg")
	word(c.hdr, "lowdr", "highdr")
	word(c.orientation, "port", "land", "square")
	word(c.mode, "", "desk", "car", "television", "appliance", "watch", "vrheadset")
	word(c.night, "notnight", "night")
	if name := densities[c.density]; name != "" {
		parts = append(parts, name)
	} else {
		number("", c.density, "dpi")
	}
	word(c.touch, "notouch", "stylus", "finger")
	word(c.keys, "keysexposed", "keyshidden", "keyssoft")
	word(c.keyboard, "nokeys", "qwerty", "12key")
	word(c.navHidden, "navexposed", "navhidden")
	word(c.navigation, "nonav", "dpad", "trackball", "wheel")
	number("", c.widthPixels, "x"+strconv.Itoa(c.heightPixels))
	number("v", c.sdk, "")
	return strings.Join(parts, "-")
}

var densities = map[int]string{120: "ldpi", 160: "mdpi", 213: "tvdpi", 240: "hdpi", 320: "xhdpi", 480: "xxhdpi", 640: "xxxhdpi", 0xfffe: "anydpi", 0xffff: "nodpi"}
