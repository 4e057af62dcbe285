-- compatible: no
-- While a check-up sends, it has the webhook's limits to itself. The time frees the lane of one that died.
alter table hookwright.webhook_lane add column reserved_until timestamptz;
