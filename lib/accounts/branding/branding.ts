import { hash } from "node:crypto";
import type { ActorContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { notFound } from "@/lib/foundation/errors";
import { changedFields, refuseUnseenChanges, revisionOf } from "@/lib/foundation/schemas/revisions";
import { logoTypeOf } from "./branding-rules";
import type { BrandingView, UpdateBrandingInput } from "./branding-schemas";

const LOGO_PATH = "/api/v1/branding/logo";

/** By the names that an edit gives them. The logo is its digest. */
type Fields = Record<"name" | "accentColor" | "logo", string | null>;

async function readFields(db: Transaction): Promise<Fields> {
  const {
    name = null,
    accentColor = null,
    logoDigest = null,
  } = (await db.branding.findFirst({ omit: { logo: true } })) ?? {};
  return { name, accentColor, logo: logoDigest };
}

function toView(fields: Fields): BrandingView {
  const { name, accentColor, logo } = fields;
  return { name, accentColor, logoUrl: logo && `${LOGO_PATH}?digest=${logo}`, revision: revisionOf(fields) };
}

export async function viewBranding(db: Transaction): Promise<BrandingView> {
  return toView(await readFields(db));
}

export async function findLogo(
  db: Transaction,
  digest: string,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; mediaType: string }> {
  const bytes = (await db.branding.findFirst({ where: { logoDigest: digest } }))?.logo;
  const mediaType = bytes && logoTypeOf(bytes);
  if (!mediaType) throw notFound("logo");
  return { bytes, mediaType };
}

export function updateBranding(ctx: ActorContext, input: UpdateBrandingInput): Promise<BrandingView> {
  const { name, accentColor, logo, revision } = input;
  const logoDigest = logo && hash("sha256", logo).slice(0, 32);
  const wanted = { name, accentColor, logo: logoDigest };
  return ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, "branding");
    const before = await readFields(tx);
    const changed = changedFields(before, wanted);
    if (changed.length === 0) return toView(before);
    refuseUnseenChanges(revision, before, changed);
    const data = { name, accentColor, logo, logoDigest };
    await tx.branding.upsert({ where: { id: true }, create: data, update: data, select: { id: true } });
    await audit(tx, ctx, "branding.updated", null, Object.fromEntries(changed.map((field) => [field, wanted[field]])));
    return viewBranding(tx);
  });
}
