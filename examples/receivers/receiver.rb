# A webhook receiver for Ruby 3.0 or later:   WEBHOOK_SECRET=... ruby receiver.rb
# Ruby ships no web server, so the one at the end is for trying it out. In production, call receive from your
# framework with the raw body.
require "json"
require "openssl"
require "socket"
require "timeout"

def setting(name, fallback) = ENV[name].to_s.strip.empty? ? fallback : ENV[name].strip

PROFILE = setting("WEBHOOK_PROFILE", "standard")
BRAND = setting("WEBHOOK_BRAND", "Hookwright")
# While you rotate, give the new secret and the old one, with a space between them.
SECRETS = setting("WEBHOOK_SECRET", "").split
# Nothing turns the timestamp check off: unset, 0 or unreadable means 300 seconds.
TOLERANCE = setting("WEBHOOK_TOLERANCE", "")[/\A\d{1,6}\z/].to_i.nonzero? || 300
MAX_BODY_BYTES = 6 * 1024 * 1024
MAX_REMEMBERED = 100_000
TOKEN = /\A[\w-]{1,128}\z/
NUMBER = /\A\d{1,12}\z/

# Yours: store the event or queue a job, quickly. If this raises, the event is sent again.
def save(id, event)
  puts "saved #{id}"
end

# Yours: anything slow. It runs after the answer, so the sender won't retry it.
def work(id, event)
  puts "processed #{id}"
end

# These end with the process. With several processes, or to outlast a restart, use unique keys in your database.
NONCES, SAVED, LOCK = {}, {}, Mutex.new

def key_of(secret)
  PROFILE == "standard" ? secret[%r{\A(?:whsec_)?([A-Za-z0-9+/]+)=*\z}, 1].to_s.unpack1("m") : secret.b
end

# The id, the timestamp, and the items that may be signatures, of which only those with the prefix count.
def read_headers(header)
  case PROFILE
  when "standard"
    [header["webhook-id"], header["webhook-timestamp"], header["webhook-signature"].split, "v1,"]
  when "callback"
    items = header["#{BRAND}-Signature"].split(",")
    [header["#{BRAND}-Event-Id"], items.find { _1.start_with?("t=") }.to_s.delete_prefix("t="), items, "v1="]
  else
    # An automation request's other signature covers no timestamp, so it could be replayed for ever.
    id, signature = PROFILE == "plugin" ? %w[Event-Id Signature] : %w[Delivery-Id Signature-V2]
    [header["X-#{BRAND}-#{id}"], header["X-#{BRAND}-Timestamp"], [header["X-#{BRAND}-#{signature}"]], "sha256="]
  end
end

def sign(key, id, timestamp, body)
  return OpenSSL::HMAC.hexdigest("SHA256", key, "#{timestamp}.".b + body.b) unless PROFILE == "standard"

  [OpenSSL::HMAC.digest("SHA256", key, "#{id}.#{timestamp}.".b + body.b)].pack("m0")
end

# Gives the status and text to answer with, and perhaps a lambda to call afterwards. Header names are in lower case.
def receive(headers, body)
  header = ->(name) { headers[name.downcase].to_s.b }
  id, timestamp, items, prefix = read_headers(header)
  now = Time.now.to_i
  return [400, "missing or malformed header"] unless TOKEN.match?(id) && NUMBER.match?(timestamp)
  return [400, "timestamp out of tolerance"] if (now - timestamp.to_i).abs > TOLERANCE

  expected = KEYS.map { |key| prefix + sign(key, id, timestamp, body) }
  genuine = items.product(expected).any? { |item, good| OpenSSL.secure_compare(item, good) }
  return [401, "wrong signature"] unless genuine

  if PROFILE == "plugin"
    nonce = header["X-#{BRAND}-Nonce"]
    return [400, "missing or malformed nonce"] unless TOKEN.match?(nonce)

    LOCK.synchronize do
      NONCES.shift while NONCES.any? && NONCES.first[1] < now
      return [409, "nonce already used"] if NONCES.key?(nonce)
      return [503, "nonce store full"] if NONCES.size >= MAX_REMEMBERED

      NONCES[nonce] = now + 2 * TOLERANCE
    end
  end

  begin
    event = JSON.parse(body.dup.force_encoding("UTF-8"), max_nesting: 1000)
  rescue JSON::ParserError
    return [400, "body is not JSON"]
  end
  id = id.encode("UTF-8")
  # Only the standard profile signs the id header. An automation body has no id to compare it with.
  return [400, "id differs from the body's"] unless PROFILE == "automation" || (event.is_a?(Hash) && event["id"] == id)

  LOCK.synchronize do
    return [200, "already received"] if SAVED.key?(id)

    save(id, event)
    SAVED[id] = true
    SAVED.shift if SAVED.size > MAX_REMEMBERED
  end
  [200, "received", -> { work(id, event) }]
end

def serve(socket)
  head = Timeout.timeout(30) { socket.binmode.gets("\r\n\r\n", 16 * 1024) }.to_s
  return [400, "headers too large or cut short"] unless head.end_with?("\r\n\r\n")
  return [405, "use POST"] unless head.start_with?("POST ")

  headers = head.scan(/^([\w-]+):(.*)$/).to_h { |name, value| [name.downcase, value.strip] }
  length = headers["content-length"]
  return [411, "Content-Length is required"] unless NUMBER.match?(length)
  return [413, "body too large"] if length.to_i > MAX_BODY_BYTES

  receive(headers, Timeout.timeout(30) { socket.read(length.to_i) }.to_s)
rescue Timeout::Error
  [408, "too slow"]
rescue StandardError => error
  warn error.full_message
  [500, "not saved"]
end

KEYS = SECRETS.map { |secret| key_of(secret) }
unless %w[standard plugin automation callback].include?(PROFILE)
  abort "Set WEBHOOK_PROFILE to standard, plugin, automation or callback."
end
abort "Set WEBHOOK_SECRET to the webhook's whole signing secret." if KEYS.empty? || KEYS.any? { _1.bytesize < 16 }

if $PROGRAM_NAME == __FILE__
  $stdout.sync = true
  host, port = setting("HOST", "127.0.0.1"), setting("PORT", "4000")
  server = TCPServer.new(host, port)
  puts "Listening on http://#{host}:#{port}"
  loop do
    Thread.new(server.accept) do |socket|
      status, text, afterwards = serve(socket)
      socket.write "HTTP/1.1 #{status} \r\nContent-Type: text/plain\r\nContent-Length: #{text.bytesize}\r\n" \
                   "Connection: close\r\n\r\n#{text}"
    ensure
      socket.close
      afterwards&.call
    end
  rescue SystemCallError, ThreadError
    sleep 0.1 # Too many connections are open. Some will close.
  end
end
