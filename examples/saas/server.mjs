// Fernway, a made-up service for plant shops, whose customers get webhooks through Hookwright. See README.md.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { ensureTenant, sessionCookie, signedInAccount, signUp } from "./accounts.mjs";
import { createTables } from "./database.mjs";
import { createPortalLink, endPortalSessions, HOOKWRIGHT_ORIGIN, setUpPlatform } from "./hookwright.mjs";
import { listOrders, orderTag, placeOrder, PRICES, shipOrder } from "./orders.mjs";
import { failurePage, ordersPage, signUpPage, webhooksPage } from "./pages.mjs";

const { PORT = "4000" } = process.env;
// To a browser, 127.0.0.1 and localhost are different sites, as your app and your Hookwright may be.
const ORIGIN = `http://127.0.0.1:${PORT}`;
const LARGEST_FORM = 4096;
const POLICY = `default-src 'self'; frame-src 'self' ${HOOKWRIGHT_ORIGIN}; frame-ancestors 'self'`;

const PATTERNS = { name: /^\P{Cc}{1,60}$/u, email: /^[\w.+'-]{1,64}@[\w.-]{1,180}$/, number: /^\d{1,9}$/ };

/** Its message is for the visitor. */
class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function field(input, name, pattern) {
  const value = input.get(name)?.trim() ?? "";
  if (!pattern.test(value)) throw new Refusal(422, `The ${name} is missing or invalid. Go back and check it.`);
  return value;
}

const page = (html, status = 200) => ({ status, headers: { "content-type": "text/html; charset=utf-8" }, body: html });
const redirect = (location, headers) => ({ status: 303, headers: { location, ...headers } });

function file(name, type) {
  const url = new URL(`public/${name}`, import.meta.url);
  return async () => ({ status: 200, headers: { "content-type": type }, body: await readFile(url) });
}

const OPEN_ROUTES = {
  "GET /style.css": file("style.css", "text/css"),
  "GET /embed-portal.js": file("embed-portal.js", "text/javascript"),
  "GET /logo.png": file("logo.png", "image/png"),
  "GET /sign-up": () => page(signUpPage()),
  async "POST /sign-up"(input) {
    const [name, email] = [field(input, "name", PATTERNS.name), field(input, "email", PATTERNS.email)];
    return redirect("/", { "set-cookie": sessionCookie(await signUp({ name, email })) });
  },
};

const ACCOUNT_ROUTES = {
  "GET /": async (account) => page(ordersPage(account, await listOrders(account))),
  async "POST /orders"(account, input) {
    const product = input.get("product");
    if (!PRICES.has(product)) throw new Refusal(422, "There is no such product.");
    await placeOrder(account, { recipient: field(input, "recipient", PATTERNS.name), product });
    return redirect("/");
  },
  async "POST /ship"(account, input) {
    await shipOrder(account, field(input, "order", PATTERNS.number));
    return redirect("/");
  },
  "GET /webhooks": (account, input) => page(webhooksPage(account, `/portal?${input}`, HOOKWRIGHT_ORIGIN)),
  // The frame's address. Each load gets a new link, for the session's account: no request can name a tenant.
  async "GET /portal"(account, input) {
    const path = input.has("order") ? `/history?tag=${orderTag(field(input, "order", PATTERNS.number))}` : "/webhooks";
    await ensureTenant(account);
    return redirect(await createPortalLink(account, path));
  },
  async "POST /sign-out"(account) {
    await endPortalSessions(account).catch(console.error);
    return redirect("/sign-up", { "set-cookie": sessionCookie(null) });
  },
};

async function readForm(request) {
  if (request.headers.origin !== ORIGIN) throw new Refusal(403, `Forms work only at ${ORIGIN}.`);
  if (!(Number(request.headers["content-length"]) <= LARGEST_FORM)) throw new Refusal(413, "The form is too large.");
  return new URLSearchParams(await text(request));
}

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, ORIGIN);
  const route = `${request.method} ${pathname}`;
  const input = request.method === "POST" ? await readForm(request) : searchParams;
  if (route in OPEN_ROUTES) return OPEN_ROUTES[route](input);
  if (!(route in ACCOUNT_ROUTES)) throw new Refusal(404, "There is no such page.");
  const account = await signedInAccount(request);
  return account ? ACCOUNT_ROUTES[route](account, input) : redirect("/sign-up");
}

function answerFailure(error) {
  if (error instanceof Refusal) return page(failurePage(error.message), error.status);
  console.error(error);
  return page(failurePage("Something went wrong on our side. Try again in a moment."), 500);
}

await createTables();
await setUpPlatform();

createServer(async (request, response) => {
  const { status, headers, body } = await answer(request).catch(answerFailure);
  response.writeHead(status, { "cache-control": "no-store", "content-security-policy": POLICY, ...headers }).end(body);
}).listen(Number(PORT), "127.0.0.1", () => console.log(`Fernway is running at ${ORIGIN}`));
