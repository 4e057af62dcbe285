// A webhook receiver for Go 1.19 or later:   WEBHOOK_SECRET=... go run receiver.go
// Put it behind your HTTPS proxy, or mount serve in your own server.
package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const maxBodyBytes, maxRemembered = 6 << 20, 100_000

var (
	profile = setting("WEBHOOK_PROFILE", "standard")
	brand   = setting("WEBHOOK_BRAND", "Hookwright")
	// While you rotate, give the new secret and the old one, with a space between them.
	secrets   = strings.Fields(os.Getenv("WEBHOOK_SECRET"))
	keys      [][]byte
	tolerance int64 = 300
	token           = regexp.MustCompile(`^[\w-]{1,128}$`)
)

// Yours: store the event or queue a job, quickly. If this fails, the event is sent again.
func save(id string, event json.RawMessage) error {
	log.Println("saved", id)
	return nil
}

// Yours: anything slow. It runs after the answer, so the sender won't retry it.
func work(id string, event json.RawMessage) {
	log.Println("processed", id)
}

// These end with the process. With several processes, or to outlast a restart, use unique keys in your database.
var (
	lock                   sync.Mutex
	nonces, saved          = map[string]int64{}, map[string]bool{}
	nonceOrder, savedOrder []string
)

// The id, the timestamp, and the items that may be signatures, of which only those with the prefix count.
func readHeaders(h http.Header) (id, timestamp string, items []string, prefix string) {
	x := "X-" + brand + "-"
	switch profile {
	case "standard":
		return h.Get("webhook-id"), h.Get("webhook-timestamp"), strings.Fields(h.Get("webhook-signature")), "v1,"
	case "plugin":
		return h.Get(x + "Event-Id"), h.Get(x + "Timestamp"), []string{h.Get(x + "Signature")}, "sha256="
	case "automation":
		// The other signature covers no timestamp, so it could be replayed for ever.
		return h.Get(x + "Delivery-Id"), h.Get(x + "Timestamp"), []string{h.Get(x + "Signature-V2")}, "sha256="
	}
	items = strings.Split(h.Get(brand+"-Signature"), ",")
	for _, item := range items {
		if timestamp == "" && strings.HasPrefix(item, "t=") {
			timestamp = item[2:]
		}
	}
	return h.Get(brand + "-Event-Id"), timestamp, items, "v1="
}

func sign(key []byte, id, timestamp string, body []byte) string {
	signed, encode := timestamp+".", hex.EncodeToString
	if profile == "standard" {
		signed, encode = id+"."+signed, base64.StdEncoding.EncodeToString
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(signed))
	mac.Write(body)
	return encode(mac.Sum(nil))
}

func receive(h http.Header, body []byte) (status int, text string, afterwards func()) {
	id, timestamp, items, prefix := readHeaders(h)
	now := time.Now().Unix()
	sentAt, err := strconv.ParseUint(timestamp, 10, 40)
	if err != nil || !token.MatchString(id) {
		return 400, "missing or malformed header", nil
	}
	if age := now - int64(sentAt); age > tolerance || age < -tolerance {
		return 400, "timestamp out of tolerance", nil
	}

	genuine := false
	for _, key := range keys {
		expected := []byte(prefix + sign(key, id, timestamp, body))
		for _, item := range items {
			genuine = genuine || hmac.Equal([]byte(item), expected)
		}
	}
	if !genuine {
		return 401, "wrong signature", nil
	}

	lock.Lock()
	defer lock.Unlock()
	if profile == "plugin" {
		nonce := h.Get("X-" + brand + "-Nonce")
		for len(nonceOrder) > 0 && nonces[nonceOrder[0]] < now {
			delete(nonces, nonceOrder[0])
			nonceOrder = nonceOrder[1:]
		}
		switch {
		case !token.MatchString(nonce):
			return 400, "missing or malformed nonce", nil
		case nonces[nonce] != 0:
			return 409, "nonce already used", nil
		case len(nonces) >= maxRemembered:
			return 503, "nonce store full", nil
		}
		nonces[nonce], nonceOrder = now+2*tolerance, append(nonceOrder, nonce)
	}

	if !json.Valid(body) {
		return 400, "body is not JSON", nil
	}
	// Only the standard profile signs the id header. An automation body has no id to compare it with.
	var envelope struct{ ID string }
	if profile != "automation" && (json.Unmarshal(body, &envelope) != nil || envelope.ID != id) {
		return 400, "id differs from the body's", nil
	}

	if saved[id] {
		return 200, "already received", nil
	}
	if err := save(id, body); err != nil {
		log.Println(err)
		return 500, "not saved", nil
	}
	saved[id], savedOrder = true, append(savedOrder, id)
	if len(savedOrder) > maxRemembered {
		delete(saved, savedOrder[0])
		savedOrder = savedOrder[1:]
	}
	return 200, "received", func() { work(id, body) }
}

func serve(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.Error(w, "use POST", 405)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if errors.As(err, new(*http.MaxBytesError)) {
		http.Error(w, "body too large", 413)
		return
	} else if err != nil {
		http.Error(w, "body unreadable", 408)
		return
	}
	status, text, afterwards := receive(r.Header, body)
	w.WriteHeader(status)
	io.WriteString(w, text)
	if afterwards != nil {
		go func() {
			// A panic outside the handler would end the whole server.
			defer func() {
				if failure := recover(); failure != nil {
					log.Println(failure)
				}
			}()
			afterwards()
		}()
	}
}

func setting(name, fallback string) string {
	if value := strings.TrimSpace(os.Getenv(name)); value != "" {
		return value
	}
	return fallback
}

func main() {
	if !regexp.MustCompile(`^(standard|plugin|automation|callback)$`).MatchString(profile) {
		log.Fatal("Set WEBHOOK_PROFILE to standard, plugin, automation or callback.")
	}
	for _, secret := range secrets {
		key, err := []byte(secret), error(nil)
		if profile == "standard" {
			key, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.TrimPrefix(secret, "whsec_"), "="))
		}
		if err == nil && len(key) >= 16 {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 || len(keys) < len(secrets) {
		log.Fatal("Set WEBHOOK_SECRET to the webhook's whole signing secret.")
	}
	// Nothing turns the timestamp check off: unset, 0 or unreadable means 300 seconds.
	if given, err := strconv.Atoi(setting("WEBHOOK_TOLERANCE", "")); err == nil && given > 0 && given < 1e6 {
		tolerance = int64(given)
	}

	listener, err := net.Listen("tcp", net.JoinHostPort(setting("HOST", "127.0.0.1"), setting("PORT", "4000")))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Listening on http://%s", listener.Addr())
	server := http.Server{Handler: http.HandlerFunc(serve), ReadTimeout: 30 * time.Second, MaxHeaderBytes: 16 << 10}
	log.Fatal(server.Serve(listener))
}
