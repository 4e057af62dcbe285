import type { ReactNode } from "react";
import { ALGORITHM_NAMES, KEY_NAMES, withEscapes } from "@/components/profiles/signature-words";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Fact, Facts } from "@/components/ui/facts";
import { headerName, mainSignature, type Profile } from "@/lib/wire/profiles/profile";
import { textOf } from "@/lib/wire/profiles/template";
import { MAKERS_VERIFIERS, verifyExample } from "./verify-example";

/** For a profile that the sample receivers don't cover: how it signs, for any language, and the code for Node.js. */
export function VerifyCard({ profile, brand }: { profile: Profile; brand: string }): ReactNode {
  const signature = mainSignature(profile);
  if (!signature || !profile.secret) {
    const description = `The ${profile.name} profile isn't signed, so there is nothing to verify. Check the credentials that its auth configs add.`;
    return <Card title="Sample receiver" description={description} />;
  }
  const { algorithm, encoding, content, format, placeholder, separator } = signature;
  const { key, prefix, isKeyPair } = profile.secret;
  const maker = MAKERS_VERIFIERS[profile.name];
  const written = textOf(format) + (separator ? `${separator}…` : "");
  const headers = profile.headers
    .filter(({ value }) => value.names.some((name) => name === placeholder || content.names.includes(name)))
    .map(
      (header) => `${headerName(header, brand)}: ${textOf(header.value).replace(`{${placeholder}}`, () => written)}`,
    );
  const description = [
    `The ${profile.name} profile signs like this.`,
    separator && "During a rotation there are several signatures: accept any that matches.",
    maker && `You can also use ${maker}.`,
  ];
  return (
    <Card title="Verify the signature" description={description.filter(Boolean).join(" ")}>
      <Facts className="md:grid-cols-3">
        <Fact label="Signature">
          {ALGORITHM_NAMES[algorithm]}, in {encoding}
        </Fact>
        <Fact label="Signed text">
          <code className="text-xs wrap-anywhere">{withEscapes(textOf(content))}</code>
        </Fact>
        <Fact label={isKeyPair ? "Public key" : "Key, from the secret"}>
          {KEY_NAMES[key]}
          {key !== "text" && prefix && `, after ${prefix}`}
        </Fact>
      </Facts>
      <CodeBlock title="Headers to read" text={headers.join("\n")} />
      <CodeBlock title="In Node.js" text={verifyExample(profile, brand)} nowrap />
    </Card>
  );
}
