// An order and its event are stored together, or not at all.
import { inTransaction, query } from "./database.mjs";
import { publish } from "./hookwright.mjs";

/** In US cents. */
export const PRICES = new Map([
  ["Boston fern", 2400],
  ["Monstera", 4200],
  ["Olive tree", 8900],
]);

/** What the pages show of an order, and the `data` of its events. */
const FIELDS = "number, recipient, product, total, status";

/** Finds all of an order's events, in the portal's search and with `GET /events?tag=`. */
export const orderTag = (number) => `order-${number}`;

export function listOrders(account) {
  return query(`select ${FIELDS} from fernway.orders where account_id = $1 order by number desc limit 50`, account.id);
}

export function placeOrder(account, { recipient, product }) {
  return inTransaction(async (transaction) => {
    const { rows } = await transaction.query(
      `insert into fernway.orders (account_id, recipient, product, total) values ($1, $2, $3, $4) returning ${FIELDS}`,
      [account.id, recipient, product, PRICES.get(product)],
    );
    const [order] = rows;
    await publish(transaction, account, { type: "order.placed", data: order, tags: [orderTag(order.number)] });
  });
}

export function shipOrder(account, number) {
  return inTransaction(async (transaction) => {
    const { rows } = await transaction.query(
      `update fernway.orders set status = 'shipped'
       where account_id = $1 and number = $2 and status = 'placed' returning ${FIELDS}`,
      [account.id, number],
    );
    const [order] = rows;
    if (order) await publish(transaction, account, { type: "order.shipped", data: order, tags: [orderTag(number)] });
  });
}
