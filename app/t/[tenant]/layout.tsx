export { TenantShell as default } from "@/components/shell/tenant-shell";
