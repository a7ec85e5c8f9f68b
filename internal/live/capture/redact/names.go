package redact

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A risk is what a name says of the value that goes with it. The higher it is, the more values it covers.
type risk int

const (
	// descriptive names, such as id and sha256, hold no secret however random the value is.
	descriptive risk = iota
	// harmless names say nothing, so only the look of the value counts.
	harmless
	// doubtful names, such as key and state, hold a secret if the value looks generated.
	doubtful
	// oneTime names are doubtful, and may also hold the digits of a text message.
	oneTime
	// suspect places, such as the arguments of a call named login, hold one if the value could be a password.
	suspect
	secret
	// password names hold what a person chose, which may be any ordinary word.
	password
)

// longestName keeps a text that only stands where a name could from being split into words and remembered.
const longestName = 120

type wordSet map[string]bool

func setOf(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// The vocabulary of names. A word must be the name's last; an ending may span words or be part of one.
type vocabulary struct {
	passwordWords, secretWords, doubtfulWords, descriptiveWords wordSet
	passwordEndings, secretEndings                              []string
	// qualifiers follow a name without changing what it holds, as in password_confirmation.
	qualifiers wordSet
	// public words come before key, token or code in names that hold no secret, as in page_token.
	public wordSet
	// about words start the names of flags and messages, as in forgot_password.
	about wordSet
	// lookalikes end as SSHPASS and passkey do, but hold no secret.
	lookalikes wordSet
	// complaints are the words of a form's answer to a bad password.
	complaints wordSet
}

var lexicon = sync.OnceValue(func() *vocabulary {
	return &vocabulary{
		passwordWords: setOf(`pass pw pwd psw pswd pword pin otp totp hotp cvc cvv csc ssn psk mdp senha clave haslo hasło heslo sifre şifre
			parola parol mima jelszo jelszó lozinka`),
		passwordEndings: strings.Fields(`password passwords passwd passwrd passphrase passcode passwort kennwort wachtwoord motdepasse contrasena contraseña
			salasana losenord lösenord passord adgangskode пароль 密码 密碼 パスワード 비밀번호 userpass userpwd loginpwd newpass oldpass newpwd oldpwd
			mnemonic seedphrase recoveryphrase secretphrase cardnumber ccnumber cardno securityanswer secretanswer pincode otpcode mfacode facode
			smscode authcode securitycode verificationcode verifycode confirmationcode activationcode accesscode resetcode onetimecode twofactorcode
			recoverycode recoverycodes backupcode backupcodes scratchcodes passwordfld passwordfield passwordbox securestring snmpcommunity keymaterial wpakey wepkey wifikey networkkey`),
		secretWords: setOf(`auth authentication bearer hmac session sess sid sig sas creds pat`),
		secretEndings: strings.Fields(`accesskey accountkey adminkey apihash apikey apikeys appkey authkey authorization authorizationcode clientkey
			codeverifier consumerkey cookie cookies credential credentials csrf devicecode encryptionkey functionskey jwt licencekey licensekey masterkey
			oauthverifier presharedkey privatekey privkey recoverykey samlart samlresponse secret secretid secretkey secrets servicekey sessid sessionid sessionkey
			sesskey sharedkey signature signingkey streamkey subscriptionkey token wpnonce wresult xsrf`),
		doubtfulWords: setOf(`appid assertion challenge crumb dtsg invite key keys nonce proof stok tok refresh access reset seed state ticket tokens verifier verify`),
		descriptiveWords: setOf(`id ids uuid guid uid oid hash sha md digest checksum etag match integrity fingerprint thumbprint kid cursor after before
			ref rev revision commit version build slug sku name username user login email host hostname domain type kind format class title label
			description summary message error hint placeholder url uri href src path file filename dir directory sock address image icon
			at date time expires expiry in ttl length size count method mode scope scopes status algorithm alg provider issuer audience role
			pattern policy required enabled param prompt trace traceparent tracestate ray boundary autocomplete for style accept lang locale`),
		qualifiers: setOf(`again attempt b base confirm confirmation confirmed current data enc encoded encrypted field first hash hashed hex input new old
			pem plain plaintext raw repeat retype second str string text txt v val value`),
		public: setOf(`area cache continuation country currency error exit foreign idempotency language next object page pagination partition postal
			prev product pub public publishable response routing row site sort status sync websocket zip`),
		about: setOf(`allow enter forgot has hide incorrect invalid is missing need needs require requires show use wrong`),
		lookalikes: setOf(`allpass askpass bandpass boarding-pass bypass compass encompass highpass hotkey lowpass multipass nopass onepass overpass postpass prepass
			render-pass renderpass singlepass subpass surpass trespass twopass underpass`),
		complaints: setOf(`blank incorrect invalid missing must required`),
	}
})

// words splits snake, kebab and camel case, in lower case and without digits.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return !unicode.IsLetter(c) })
}

// riskOf judges a name by its last word, so that token_type and password_hint stay readable.
func riskOf(name string) risk {
	parts := words(name)
	if len(parts) == 0 {
		return harmless
	}
	whole := riskOfWords(parts)
	for len(parts) > 1 && lexicon().qualifiers[parts[len(parts)-1]] {
		parts = parts[:len(parts)-1]
	}
	if bare := riskOfWords(parts); bare > harmless {
		return max(bare, whole)
	}
	return whole
}

func hasEnding(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(end string) bool { return strings.HasSuffix(word, end) })
}

func riskOfWords(parts []string) risk {
	v, last, joined := lexicon(), parts[len(parts)-1], strings.Join(parts, "")
	isPublic := len(parts) > 1 && v.public[parts[len(parts)-2]] && (last == "key" || last == "token" || last == "code")
	limit := password
	if len(parts) > 1 && v.about[parts[0]] {
		limit = suspect
	}
	switch {
	case isPublic:
		return descriptive
	case v.lookalikes[last] || v.lookalikes[strings.Join(parts[max(len(parts)-2, 0):], "-")]:
		return harmless
	case joined == "primarykey":
		return harmless // a table's is an ID, and that of a cloud account is told by its look
	case v.passwordWords[last] || hasEnding(joined, v.passwordEndings...), hasEnding(last, "pass", "pwd", "pw"):
		return limit
	case v.secretWords[last] || hasEnding(joined, v.secretEndings...):
		return min(secret, limit)
	case joined == "p" || joined == "answer":
		return suspect
	case last == "code" || last == "codes":
		return oneTime
	case v.descriptiveWords[last]:
		return descriptive
	case v.doubtfulWords[last] || hasEnding(last, "nonce", "key", "auth", "session"):
		return doubtful
	}
	// A telling word further in, as in SECRET_KEY_BASE or password_for_admin.
	for i := range len(parts) - 1 {
		switch word := parts[i]; {
		case slices.Contains(v.passwordEndings, word):
			return suspect
		case v.secretWords[word] || slices.Contains(v.secretEndings, word) || slices.Contains(v.secretEndings, word+parts[i+1]):
			return doubtful
		}
	}
	return harmless
}

// A field is the place of a value: its name, and what that and its surroundings say of it.
type field struct {
	name string
	risk risk
}

// field remembers each name's risk, since a capture repeats a few names very often.
func (r *Redactor) field(name string) field {
	if len(name) > longestName {
		name = name[len(name)-longestName:]
	}
	k, known := r.risks[name]
	if !known {
		k = riskOf(name)
		r.risks[strings.Clone(name)] = k
	}
	return field{name, k}
}

// covers reports whether a value in such a place is a secret.
func (k risk) covers(value string) bool {
	if k == descriptive || isBlank(value) || isURL(value) {
		return false
	}
	switch k {
	case password:
		return !isComplaint(value)
	case secret:
		return !isSetting(value)
	case suspect:
		return couldBePassword(value) || opaque(value)
	case oneTime:
		return opaque(value) || isDigits(value) && len(value) >= 6
	case doubtful:
		return opaque(value)
	}
	return random(value, shortestUnnamed)
}

// hunts reports whether a secret is distinct enough to be hidden wherever it occurs. Hunting
// "admin" or "password" would blank out ordinary text, and give the secret away by its context.
func (k risk) hunts(value string) bool {
	const shortest, shortestMixed, longerThanWords = 6, 4, 16
	switch {
	case isPlaceholder(value):
		return false
	case isProse(value) && k == password:
		return len(value) >= shortest && !isCaption(value)
	case isProse(value):
		return len(value) >= longerThanWords && isLetters(value)
	}
	return len(value) >= shortest || len(value) >= shortestMixed && k == password && !isDigits(value)
}

// isCaption reports whether a value is what a translation has under the name of a password, such as "Enter your password".
func isCaption(value string) bool {
	parts := words(value)
	isSentence := value[0] >= 'A' && value[0] <= 'Z' && value[1:] == strings.ToLower(value[1:])
	return len(parts) > 0 && (isSentence || len(parts) == 1) && slices.Contains(lexicon().passwordEndings, parts[len(parts)-1])
}

// isComplaint reports whether a value is what a form answers under the name of a password, such as "required" or
// "This field may not be blank." A passphrase may have the same words, so only a whole sentence counts.
func isComplaint(value string) bool {
	complaints := lexicon().complaints
	if value == "required" || value == "invalid" || value == "missing" {
		return true
	}
	parts := strings.Fields(strings.TrimSuffix(value, "."))
	isSentence := len(parts) > 2 && isUpper(value[:1]) && value[1:] == strings.ToLower(value[1:]) && strings.HasSuffix(value, ".")
	return isSentence && slices.ContainsFunc(parts, func(word string) bool { return complaints[word] })
}

// Mentions reports whether any part of a description, such as a field's selector or markup, names a secret.
func Mentions(description string) bool {
	parts := words(description)
	for i := range parts {
		// Up to three words make a name, as in one-time-code.
		for first := max(i-2, 0); first <= i; first++ {
			if riskOfWords(parts[first:i+1]) >= secret {
				return true
			}
		}
	}
	return false
}

// MayBeSecretArgument judges a string that is passed to code, where it often has no name. It is then a secret unless it
// is plainly something else. In code that handles a secret, even an ordinary word may be one.
func MayBeSecretArgument(name, value string, handlesSecret bool) bool {
	k := riskOf(name)
	isSelector := strings.ContainsAny(value[:min(len(value), 1)], "#.[<") && !couldBePassword(value)
	switch {
	case k == descriptive || isBlank(value) || hasOrdinaryForm(value) || startsAsJSON(value) || isSelector:
		return false
	case name != "":
		return max(k, suspect).covers(value) && (k > harmless || handlesSecret || !isUUID(value))
	case handlesSecret:
		return !isName(value) || riskOf(value) < secret || couldBePassword(value) // but not the key that it is stored under
	}
	return !isUUID(value) && (!isName(value) || couldBePassword(value))
}

// NamesSecret reports whether a path is that of a secret, as /api/token and /users/7/password are.
// One such as /session is that only if something is sent to it, since reading it gives a user's profile.
func NamesSecret(address string, sends bool) bool {
	name := path.Base(address)
	return riskOf(name) >= secret && (sends || !isKind(name))
}

// isKind reports whether a name more often gives a kind or a state than a secret, as DESKTOP_SESSION and AUTH do.
func isKind(name string) bool {
	parts := words(name)
	return len(parts) > 0 && lexicon().secretWords[parts[len(parts)-1]]
}

// NamesLogin reports whether a path or the name of an operation says that it takes a credential.
func NamesLogin(name string) bool {
	joined := strings.Join(words(name), "")
	return slices.ContainsFunc([]string{"login", "logon", "signin", "signup", "authenticate", "authn", "unlock"},
		func(word string) bool { return strings.Contains(joined, word) })
}
