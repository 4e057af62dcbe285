import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { HttpHead } from "@/components/ui/code-block";
import { Fold } from "@/components/ui/fold";
import { formatMilliseconds } from "@/components/ui/format";
import { Payload } from "@/components/ui/payload";
import { RelativeTime } from "@/components/ui/relative-time";
import { explainError } from "@/lib/wire/delivery-errors";
import { Outcome } from "./delivery-status";

type Execution = Schemas["Execution"] & { isTransformed?: boolean };

const ERASED = "The body was erased with the event's data.";

interface ExchangeProps {
  execution: Execution;
  /** Whether its event's data was erased. */
  isErased?: boolean;
}

export function ExecutionFold({
  execution,
  isErased,
  defaultOpen,
}: ExchangeProps & { defaultOpen: boolean }): ReactNode {
  const { attempt, statusCode, error, durationMs, startedAt } = execution;
  const title = (
    <>
      {error ? <CircleX className="size-4 text-danger" /> : <CircleCheck className="size-4 text-success" />}
      Attempt {attempt} <Outcome statusCode={statusCode} error={error} />
    </>
  );
  const summary = (
    <>
      {formatMilliseconds(durationMs)} · <RelativeTime time={startedAt} />
    </>
  );
  return (
    <Fold title={title} summary={summary} defaultOpen={defaultOpen}>
      <Exchange execution={execution} isErased={isErased} />
    </Fold>
  );
}

function whyNoBody({ isTransformed, refreshedMembers }: Execution): string {
  return isTransformed && refreshedMembers
    ? "The transformation made this body from fresh fields, which are never stored. So the body isn't either."
    : "The body is too large to repeat here. See a newer attempt.";
}

/** One execution's whole request and response, side by side where there is room. */
export function Exchange({ execution, isErased }: ExchangeProps): ReactNode {
  const { url, requestHeaders, requestBody, statusCode, responseHeaders, responseBody, error, errorDetail } = execution;
  const why = [error && explainError(error).cause, errorDetail].filter(Boolean).join(" ");
  if (!requestHeaders) return <Absence>{why}</Absence>;
  return (
    <div className="grid grid-cols-1 items-start gap-3 @4xl:grid-cols-2">
      <div className="flex flex-col gap-3">
        <HttpHead title="Request" firstLine={`POST ${url}`} headers={Object.entries(requestHeaders)} />
        {requestBody === null ? (
          <Absence>{isErased ? ERASED : whyNoBody(execution)}</Absence>
        ) : (
          <Payload title={execution.isTransformed ? "Request body, transformed" : "Request body"} text={requestBody} />
        )}
        {!!execution.refreshedMembers?.length && !execution.isTransformed && (
          <Absence>
            This shows the data as published. These members were made anew for this attempt, and aren&apos;t stored:{" "}
            {execution.refreshedMembers.join(", ")}.
          </Absence>
        )}
      </div>
      {statusCode === null ? (
        <Absence>No response. {why}</Absence>
      ) : (
        <div className="flex flex-col gap-3">
          <HttpHead title="Response" firstLine={`HTTP ${statusCode}`} headers={Object.entries(responseHeaders ?? {})} />
          {responseBody ? (
            <Payload title="Response body" text={responseBody} />
          ) : (
            <Absence>
              {isErased
                ? ERASED
                : responseBody === null
                  ? "The response body wasn't stored."
                  : "The response had no body."}
            </Absence>
          )}
        </div>
      )}
    </div>
  );
}

function Absence({ children }: { children: ReactNode }): ReactNode {
  return <p className="rounded-lg border border-dashed px-3 py-2.5 text-sm wrap-anywhere text-muted">{children}</p>;
}
