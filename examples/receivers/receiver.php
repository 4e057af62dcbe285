<?php
// A webhook receiver for PHP 8.1 or later. Try it out with:   WEBHOOK_SECRET=... php receiver.php
// In production, serve this file with PHP-FPM, or call receive() from your framework with the raw body.
declare(strict_types=1);

define("PROFILE", getenv("WEBHOOK_PROFILE") ?: "standard");
define("BRAND", getenv("WEBHOOK_BRAND") ?: "Hookwright");
// While you rotate, give the new secret and the old one, with a space between them.
define("SECRETS", preg_split('/\s+/', (string) getenv("WEBHOOK_SECRET"), -1, PREG_SPLIT_NO_EMPTY));
// Nothing turns the timestamp check off: unset, 0 or unreadable means 300 seconds.
preg_match('/^\d{1,6}\z/', trim((string) getenv("WEBHOOK_TOLERANCE")), $given);
define("TOLERANCE", (int) current($given) ?: 300);
// PHP keeps nothing between requests, so nonces and ids are files. With several servers, use your database.
define("STATE_DIR", getenv("WEBHOOK_STATE_DIR") ?: sys_get_temp_dir() . "/webhooks-" . hash("sha256", __FILE__));
const MAX_BODY_BYTES = 6 * 1024 * 1024;
const REMEMBER_IDS_SECONDS = 7 * 86400;
const TOKEN = '/^[A-Za-z0-9_-]{1,128}\z/';

/** Yours: store the event or queue a job, quickly. If this throws, the event is sent again. */
function save(string $id, mixed $event): void
{
    error_log("saved $id");
}

/** Yours: anything slow. It runs after the answer, so the sender won't retry it. */
function work(string $id, mixed $event): void
{
    error_log("processed $id");
}

function keyOf(string $secret): string
{
    return PROFILE === "standard" ? (string) base64_decode(preg_replace('/^whsec_/', "", $secret), true) : $secret;
}

/** The id, the timestamp, and the items that may be signatures, of which only those with the prefix count. */
function readHeaders(callable $header): array
{
    if (PROFILE === "standard") {
        return [$header("webhook-id"), $header("webhook-timestamp"), explode(" ", $header("webhook-signature")), "v1,"];
    }
    if (PROFILE === "callback") {
        $items = explode(",", $header(BRAND . "-Signature"));
        return [$header(BRAND . "-Event-Id"), substr((string) current(preg_grep('/^t=/', $items)), 2), $items, "v1="];
    }
    // An automation request's other signature covers no timestamp, so it could be replayed for ever.
    [$id, $signature] = PROFILE === "plugin" ? ["Event-Id", "Signature"] : ["Delivery-Id", "Signature-V2"];
    $x = "X-" . BRAND . "-";
    return [$header($x . $id), $header($x . "Timestamp"), [$header($x . $signature)], "sha256="];
}

function sign(string $key, string $id, string $timestamp, string $body): string
{
    if (PROFILE === "standard") return base64_encode(hash_hmac("sha256", "$id.$timestamp.$body", $key, true));
    return hash_hmac("sha256", "$timestamp.$body", $key);
}

/** Gives the status and text to answer with, and a function to call afterwards or null. */
function receive(callable $header, string $body): array
{
    [$id, $timestamp, $items, $prefix] = readHeaders($header);
    if (!preg_match(TOKEN, $id) || !preg_match('/^\d{1,12}\z/', $timestamp)) {
        return [400, "missing or malformed header", null];
    }
    if (abs(time() - (int) $timestamp) > TOLERANCE) return [400, "timestamp out of tolerance", null];

    $genuine = false;
    foreach (KEYS as $key) {
        $expected = $prefix . sign($key, $id, $timestamp, $body);
        foreach ($items as $item) $genuine = $genuine || hash_equals($expected, $item);
    }
    if (!$genuine) return [401, "wrong signature", null];

    @mkdir(STATE_DIR, 0700, true);
    if (PROFILE === "plugin") {
        $nonce = $header("X-" . BRAND . "-Nonce");
        if (!preg_match(TOKEN, $nonce)) return [400, "missing or malformed nonce", null];
        // Mode x makes the file only if it isn't there, in one step.
        $path = STATE_DIR . "/nonce-$nonce";
        if (!@fopen($path, "x")) {
            return file_exists($path) ? [409, "nonce already used", null] : [503, "nonce store unavailable", null];
        }
    }

    $event = json_decode($body, true, 1000, JSON_BIGINT_AS_STRING);
    if (json_last_error() !== JSON_ERROR_NONE) return [400, "body is not JSON", null];
    // Only the standard profile signs the id header. An automation body has no id to compare it with.
    if (PROFILE !== "automation" && ($event["id"] ?? null) !== $id) return [400, "id differs from the body's", null];

    // The lock lasts until this function returns. The file stays empty unless the save succeeds.
    $mark = @fopen(STATE_DIR . "/id-$id", "c+");
    if (!$mark || !flock($mark, LOCK_EX)) return [503, "id store unavailable", null];
    if (fread($mark, 1) === "1") return [200, "already received", null];
    save($id, $event);
    fwrite($mark, "1");
    return [200, "received", function () use ($id, $event) {
        if (random_int(1, 100) === 1) forgetExpired();
        work($id, $event);
    }];
}

function forgetExpired(): void
{
    $lifetimes = ["nonce" => 2 * TOLERANCE, "id" => REMEMBER_IDS_SECONDS];
    foreach (new FilesystemIterator(STATE_DIR) as $path => $file) {
        $lifetime = $lifetimes[strstr($file->getFilename(), "-", true)] ?? null;
        if ($lifetime && @filemtime($path) < time() - $lifetime) @unlink($path);
    }
}

function serve(): array
{
    if ($_SERVER["REQUEST_METHOD"] !== "POST") return [405, "use POST", null];
    $body = (string) file_get_contents("php://input", length: MAX_BODY_BYTES + 1);
    if (strlen($body) > MAX_BODY_BYTES) return [413, "body too large", null];
    return receive(fn (string $name) => $_SERVER["HTTP_" . strtoupper(strtr($name, "-", "_"))] ?? "", $body);
}

function refuseToStart(string $advice): never
{
    error_log($advice);
    http_response_code(500);
    exit(1);
}

define("KEYS", array_map(keyOf(...), SECRETS));
if (!in_array(PROFILE, ["standard", "plugin", "automation", "callback"], true)) {
    refuseToStart("Set WEBHOOK_PROFILE to standard, plugin, automation or callback.");
}
if (!KEYS || min(array_map(strlen(...), KEYS)) < 16) {
    refuseToStart("Set WEBHOOK_SECRET to the webhook's whole signing secret.");
}

if (PHP_SAPI === "cli") {
    $address = (getenv("HOST") ?: "127.0.0.1") . ":" . (getenv("PORT") ?: "4000");
    $command = [PHP_BINARY, "-d", "enable_post_data_reading=0", "-d", "display_errors=0", "-S", $address, __FILE__];
    exit(proc_close(proc_open($command, [STDIN, STDOUT, STDERR], $pipes)));
}

try {
    [$status, $text, $afterwards] = serve();
} catch (Throwable $error) {
    error_log((string) $error);
    [$status, $text, $afterwards] = [500, "not saved", null];
}
ignore_user_abort(true);
http_response_code($status);
header("Content-Type: text/plain");
header("Content-Length: " . strlen($text));
echo $text;
while (ob_get_level() > 0) ob_end_flush();
function_exists("fastcgi_finish_request") ? fastcgi_finish_request() : flush();
if ($afterwards) $afterwards();
