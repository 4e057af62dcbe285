import { CircleCheck, CircleHelp, CircleX, Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Outcome } from "@/components/deliveries/delivery-status";
import { Exchange } from "@/components/deliveries/execution-fold";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Fold } from "@/components/ui/fold";
import type { Webhook } from "@/components/webhooks/use-webhooks";

type Check = Schemas["CheckUp"]["checks"][number];

const RESULTS = {
  missed: { rank: 0, label: "Missed", tone: "danger", icon: CircleX },
  inconclusive: { rank: 1, label: "Inconclusive", tone: "neutral", icon: CircleHelp },
  passed: { rank: 2, label: "Passed", tone: "success", icon: CircleCheck },
} as const;

export function CheckUpCard({ webhook: { id } }: { webhook: Webhook }): ReactNode {
  const checkUp = useAction((api) => dataOf(api.POST("/webhooks/{id}/check-up", { params: { path: { id } } })));
  return (
    <Card
      title="Check-up"
      description="A few test events, some of them wrong on purpose, to see whether your receiver tells them apart. Deliveries wait until it ends."
      actions={
        <Button icon={Stethoscope} busy={checkUp.isPending} onClick={() => checkUp.mutate()}>
          Run the check-up
        </Button>
      }
    >
      {checkUp.data && <Report report={checkUp.data} />}
    </Card>
  );
}

function Report({ report: { passed, checks } }: { report: Schemas["CheckUp"] }): ReactNode {
  const count = (result: Check["result"]): number => checks.filter((check) => check.result === result).length;
  const tally = (["missed", "inconclusive", "passed"] as const)
    .filter((result) => count(result) > 0)
    .map((result) => `${count(result)} ${result}`);
  return (
    <>
      <Callout
        tone={passed ? "success" : count("missed") > 0 ? "danger" : "warning"}
        title={passed ? `All ${checks.length} checks passed.` : `Of ${checks.length} checks: ${tally.join(", ")}.`}
      />
      <ul aria-label="Checks" className="divide-y overflow-hidden rounded-lg border">
        {checks
          .toSorted((a, b) => RESULTS[a.result].rank - RESULTS[b.result].rank)
          .map((check) => (
            <CheckRow key={check.sent} check={check} />
          ))}
      </ul>
    </>
  );
}

function CheckRow({ check: { title, result, sent, finding, fix, execution } }: { check: Check }): ReactNode {
  const { label, tone, icon } = RESULTS[result];
  const heading = (
    <>
      <Badge tone={tone} icon={icon}>
        {label}
      </Badge>
      {title}
    </>
  );
  return (
    <li>
      <Fold
        title={heading}
        summary={
          execution && (
            <Outcome statusCode={execution.statusCode} error={execution.statusCode ? null : execution.error} />
          )
        }
      >
        <p className="text-sm text-muted">{sent}</p>
        {execution && <Exchange execution={execution} />}
      </Fold>
      <div className="space-y-1 pr-4 pb-3 pl-10 text-sm">
        <p className={fix ? "font-semibold" : "text-muted"}>{finding}</p>
        {fix && <p>{fix}</p>}
      </div>
    </li>
  );
}
