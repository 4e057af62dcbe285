export { PlatformShell as default } from "@/components/operator/platform-shell";
