import { PRICES } from "./orders.mjs";

/** What `html` has made, and so needs no escaping. */
class Markup {
  constructor(text) {
    this.text = text;
  }
}

function toHtml(value) {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(toHtml).join("");
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Escapes every value that is put into the template. */
const html = (parts, ...values) => new Markup(String.raw({ raw: parts }, ...values.map(toHtml)));

const price = (cents) => (cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });

const BRAND = html`<span class="brand"><img src="/logo.png" alt="" />Fernway</span>`;

function document(title, body) {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Fernway</title>
        <link rel="icon" href="/logo.png" />
        <link rel="stylesheet" href="/style.css" />
      </head>
      <body>
        ${body}
      </body>
    </html>`.text;
}

function accountPage(account, title, description, content) {
  const link = (href, label) => html`<a href="${href}" aria-current="${label === title && "page"}">${label}</a>`;
  return document(
    title,
    html`<header>
        ${BRAND}
        <nav>${link("/", "Orders")}${link("/webhooks", "Webhooks")}</nav>
        <form method="post" action="/sign-out">
          <strong>${account.name}</strong>
          <button>Sign out for good</button>
        </form>
      </header>
      <main>
        <h1>${title}</h1>
        <p>${description}</p>
        ${content}
      </main>`,
  );
}

export function signUpPage() {
  return document(
    "Sign up",
    html`<main class="card alone">
      ${BRAND}
      <h1>Open your plant shop</h1>
      <form method="post" action="/sign-up">
        <label>Shop name <input name="name" required maxlength="60" autocomplete="organization" /></label>
        <label>E-mail <input name="email" type="email" required autocomplete="email" /></label>
        <button class="primary">Sign up</button>
      </form>
      <p>This is an example, and its sign-in is a toy. There is no password: the account belongs to this browser.</p>
    </main>`,
  );
}

function orderRow({ number, recipient, product, total, status }) {
  const ship = html`<form method="post" action="/ship"><button name="order" value="${number}">Ship it</button></form>`;
  return html`<tr>
    <th scope="row">${number}</th>
    <td>${recipient}</td>
    <td>${product}</td>
    <td>${price(total)}</td>
    <td>${status === "placed" ? ship : "Shipped"}</td>
    <td><a href="/webhooks?order=${number}">Deliveries</a></td>
  </tr>`;
}

export function ordersPage(account, orders) {
  const products = [...PRICES].map(([name, cents]) => html`<option value="${name}">${name}, ${price(cents)}</option>`);
  const headings = ["Order", "Recipient", "Product", "Total", "Shipping", "Webhooks"];
  const table = html`<div class="card scrolls">
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th>${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${orders.map(orderRow)}
      </tbody>
    </table>
  </div>`;
  return accountPage(
    account,
    "Orders",
    "Your webhooks hear of each order when it is placed, and when it is shipped.",
    html`<form class="card inline" method="post" action="/orders">
        <label>Recipient <input name="recipient" required maxlength="60" /></label>
        <label for="product"
          >Product
          <select id="product" name="product">
            ${products}
          </select></label
        >
        <button class="primary">Place order</button>
      </form>
      ${orders.length > 0 ? table : html`<p>No orders yet.</p>`}`,
  );
}

export function webhooksPage(account, frameUrl, portalOrigin) {
  return accountPage(
    account,
    "Webhooks",
    "Send your orders to your warehouse, your books or your own code.",
    html`<script src="/embed-portal.js"></script>
      <iframe
        id="portal"
        title="Webhooks"
        src="${frameUrl}"
        data-origin="${portalOrigin}"
        allow="clipboard-write ${portalOrigin}"
      ></iframe>`,
  );
}

export function failurePage(message) {
  return document(
    "Sorry",
    html`<main class="card alone">
      <h1>Sorry</h1>
      <p>${message}</p>
    </main>`,
  );
}
