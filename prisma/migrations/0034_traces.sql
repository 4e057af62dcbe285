-- compatible: no
-- The publisher's W3C `traceparent`, kept only while tracing is on.
alter table hookwright.webhook_event add trace_parent text;
