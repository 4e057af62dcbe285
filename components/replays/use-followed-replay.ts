import { useQueryState } from "nuqs";

/** The replay that was started from this page. It is in the address, so its result is shown however soon it ends. */
export function useFollowedReplay(): [id: string | null, follow: (id: string | null) => void] {
  const [id, setId] = useQueryState("replay");
  return [id, (next) => void setId(next)];
}
