// Next.js runs this in the browser before its router starts.
import { IS_PORTAL, resumeVisit } from "@/components/api/portal-visit";
import { watchForLeaving } from "@/components/ui/use-leave-warning";

watchForLeaving();
if (IS_PORTAL) resumeVisit();
