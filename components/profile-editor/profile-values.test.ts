import { expect, test } from "vitest";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { compileProfile } from "@/lib/wire/profiles/profile";
import { NEW_PROFILE, readValues, valuesOf } from "./profile-values";

test("every profile comes out of the editor as it went in", () => {
  const awkward = compileProfile({
    ...NEW_PROFILE.definition,
    body: '{"z":1.0,"1":9007199254740993,"d":"{data}"}',
    signature: { algorithm: "hmac-sha1", content: " {body}\r\n\\n\t", encoding: "hex", key: "text", separator: " " },
    retryDelays: [1, 90],
    overlapSeconds: 5400,
  });
  const sent = ({ definition, secret, ...profile }) => ({ ...profile, secret: secret && { ...secret, owner: "" } });
  for (const profile of [...Object.values(PROFILES), awkward]) {
    const { definition, problems } = readValues(valuesOf(profile));
    expect(problems).toEqual({});
    expect(sent(compileProfile(definition))).toEqual(sent(profile));
  }
});

test("each problem names its control", () => {
  const values = valuesOf(NEW_PROFILE);
  const { problems } = readValues({
    ...values,
    bodyKind: "envelope",
    body: '{"a": {data}}',
    headers: [...values.headers, { name: "A: ", value: "{nope}" }, { name: "", value: "" }, ...values.headers],
    signature: [{ ...values.signature[0], format: "v1=" }],
    finalStatuses: "4xx, 200",
    overlapSeconds: "1 d, 2 d",
  });
  expect(Object.keys(problems).sort().join(" ")).toBe(
    "body finalStatuses headers.1.value headers.3.value overlapSeconds signature.0.format",
  );
  expect(readValues({ ...values, finalStatuses: "3XX; 404 - 405" }).definition.finalStatuses).toHaveLength(102);
});
