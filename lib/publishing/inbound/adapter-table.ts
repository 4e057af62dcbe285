import type { AdapterName } from "@/lib/publishing/sources/source-kinds";
import type { Adapter } from "./adapter";
import { bandwidth } from "./adapters/bandwidth";
import { signed } from "./adapters/signed";
import { stripe } from "./adapters/stripe";
import { telnyx } from "./adapters/telnyx";
import { twilio } from "./adapters/twilio";
import { whatsapp } from "./adapters/whatsapp";

export const ADAPTERS: Record<AdapterName, Adapter> = { twilio, telnyx, bandwidth, whatsapp, stripe, signed };
