// Next.js runs this in the browser before its router starts.
import { watchForLeaving } from "@/components/ui/use-leave-warning";

watchForLeaving();
