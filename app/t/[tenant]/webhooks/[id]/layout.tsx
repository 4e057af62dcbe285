export { WebhookFrame as default } from "@/components/webhooks/webhook-frame";
