# A webhook receiver for Python 3.9 or later:   WEBHOOK_SECRET=... python3 receiver.py
# http.server is for trying it out. In production, call receive() from your framework with the raw body.
import base64
import hmac
import json
import os
import re
import sys
import threading
import time
import traceback
from collections import OrderedDict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROFILE = os.getenv("WEBHOOK_PROFILE") or "standard"
BRAND = os.getenv("WEBHOOK_BRAND") or "Hookwright"
# While you rotate, give the new secret and the old one, with a space between them.
SECRETS = os.getenv("WEBHOOK_SECRET", "").split()
# Nothing turns the timestamp check off: unset, 0 or unreadable means 300 seconds.
given = re.fullmatch("[0-9]{1,6}", os.getenv("WEBHOOK_TOLERANCE", "").strip())
TOLERANCE = (given and int(given[0])) or 300
MAX_BODY_BYTES = 6 * 1024 * 1024
MAX_REMEMBERED = 100_000
TOKEN = re.compile("[A-Za-z0-9_-]{1,128}")
NUMBER = re.compile("[0-9]{1,12}")


def save(event_id, event):
    """Yours: store the event or queue a job, quickly. If this raises, the event is sent again."""
    print(f"saved {event_id}", flush=True)


def work(event_id, event):
    """Yours: anything slow. It runs after the answer, so the sender won't retry it."""
    print(f"processed {event_id}", flush=True)


# These end with the process. With several processes, or to outlast a restart, use unique keys in your database.
nonces, saved, lock = OrderedDict(), OrderedDict(), threading.Lock()


def key_of(secret):
    if PROFILE != "standard":
        return secret.encode()
    text = secret.removeprefix("whsec_").rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except ValueError:
        return b""


def read_headers(header):
    """The id, the timestamp, and the items that may be signatures, of which only those with the prefix count."""
    if PROFILE == "standard":
        return header("webhook-id"), header("webhook-timestamp"), header("webhook-signature").split(" "), "v1,"
    if PROFILE == "callback":
        items = header(f"{BRAND}-Signature").split(",")
        timestamp = next((item[2:] for item in items if item.startswith("t=")), "")
        return header(f"{BRAND}-Event-Id"), timestamp, items, "v1="
    # An automation request's other signature covers no timestamp, so it could be replayed for ever.
    name, signature = ("Event-Id", "Signature") if PROFILE == "plugin" else ("Delivery-Id", "Signature-V2")
    return header(f"X-{BRAND}-{name}"), header(f"X-{BRAND}-Timestamp"), [header(f"X-{BRAND}-{signature}")], "sha256="


def sign(key, event_id, timestamp, body):
    if PROFILE == "standard":
        return base64.b64encode(hmac.digest(key, f"{event_id}.{timestamp}.".encode() + body, "sha256")).decode()
    return hmac.digest(key, f"{timestamp}.".encode() + body, "sha256").hex()


def receive(header, body):
    """Gives the status and text to answer with, and a function to call afterwards or None."""
    event_id, timestamp, items, prefix = read_headers(header)
    now = int(time.time())
    if not TOKEN.fullmatch(event_id) or not NUMBER.fullmatch(timestamp):
        return 400, "missing or malformed header", None
    if abs(now - int(timestamp)) > TOLERANCE:
        return 400, "timestamp out of tolerance", None

    expected = [prefix + sign(key, event_id, timestamp, body) for key in KEYS]
    # compare_digest raises on text that isn't ASCII.
    if not any(hmac.compare_digest(item, good) for item in items if item.isascii() for good in expected):
        return 401, "wrong signature", None

    if PROFILE == "plugin":
        nonce = header(f"X-{BRAND}-Nonce")
        if not TOKEN.fullmatch(nonce):
            return 400, "missing or malformed nonce", None
        with lock:
            while nonces and next(iter(nonces.values())) < now:
                nonces.popitem(last=False)
            if nonce in nonces:
                return 409, "nonce already used", None
            if len(nonces) >= MAX_REMEMBERED:
                return 503, "nonce store full", None
            nonces[nonce] = now + 2 * TOLERANCE

    try:
        event = json.loads(body)
    except (ValueError, RecursionError):
        return 400, "body is not JSON", None
    # Only the standard profile signs the id header. An automation body has no id to compare it with.
    if PROFILE != "automation" and not (isinstance(event, dict) and event.get("id") == event_id):
        return 400, "id differs from the body's", None

    with lock:
        if event_id in saved:
            return 200, "already received", None
        save(event_id, event)
        saved[event_id] = True
        if len(saved) > MAX_REMEMBERED:
            saved.popitem(last=False)
    return 200, "received", lambda: work(event_id, event)


class Handler(BaseHTTPRequestHandler):
    timeout = 30

    def serve(self):
        length = self.headers.get("Content-Length", "")
        if not NUMBER.fullmatch(length):
            return 411, "Content-Length is required", None
        if int(length) > MAX_BODY_BYTES:
            return 413, "body too large", None
        return receive(lambda name: self.headers.get(name, ""), self.rfile.read(int(length)))

    def do_POST(self):
        try:
            status, text, afterwards = self.serve()
        except Exception:
            traceback.print_exc()
            status, text, afterwards = 500, "not saved", None
        try:
            self.send_response(status)
            self.send_header("Content-Type", "text/plain")
            self.send_header("Content-Length", str(len(text)))
            self.end_headers()
            self.wfile.write(text.encode())
        finally:
            if afterwards:
                afterwards()


KEYS = [key_of(secret) for secret in SECRETS]
if PROFILE not in ("standard", "plugin", "automation", "callback"):
    sys.exit("Set WEBHOOK_PROFILE to standard, plugin, automation or callback.")
if not KEYS or any(len(key) < 16 for key in KEYS):
    sys.exit("Set WEBHOOK_SECRET to the webhook's whole signing secret.")

if __name__ == "__main__":
    host, port = os.getenv("HOST") or "127.0.0.1", int(os.getenv("PORT") or 4000)
    ThreadingHTTPServer.request_queue_size = 256
    server = ThreadingHTTPServer((host, port), Handler)
    print(f"Listening on http://{host}:{port}", flush=True)
    server.serve_forever()
