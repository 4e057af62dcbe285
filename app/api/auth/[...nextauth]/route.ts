export { serveAuth as GET, serveAuth as POST } from "@/lib/sessions/serve-auth";
