import { statement } from "@/lib/foundation/db/statement";

/** Leaves each source its newest $2 accepted requests, and as many refused ones. */
export const trimRequests = statement<[sourceIds: string[], kept: number]>(
  "trim-source-requests",
  `delete from hookwright.source_request where id = any(array(
     select old.id
     from unnest($1::uuid[]) as source (id), (values (true), (false)) as kind (accepted),
       lateral (
         select r.id from hookwright.source_request r
         where r.source_id = source.id and r.accepted = kind.accepted and r.id <= (
           select id from hookwright.source_request
           where source_id = source.id and accepted = kind.accepted
           order by id desc offset $2 limit 1)
         for update skip locked
       ) old))`,
);
