import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { createInstallation } from "@/testing/running-app";
import { readCatalogueFile } from "./catalogue-file";

const app = useInstallation({ workers: 0 });

const DOCUMENT = `
openapi: 3.1.0
webhooks:
  folder.moved:
    post:
      summary: A folder was moved.
      x-enforce-schema: true
      requestBody: { $ref: "#/components/requestBodies/Folder" }
  folder.renamed:
    $ref: "#/components/pathItems/Renamed"
components:
  pathItems:
    Renamed:
      description: Use folder.moved.
      post: { deprecated: true }
  requestBodies:
    Folder:
      content:
        text/plain: {}
        application/json:
          schema: { $ref: "#/components/schemas/Folder" }
          examples: { nested: { $ref: "#/components/examples/Nested" } }
  examples:
    Nested:
      value: { size: 9007199254740993, price: 1.10, made: 2026-09-01, children: [{ owner: {} }] }
  schemas:
    Unused: { $ref: "other.yaml" }
    Folder:
      properties:
        size: { maximum: 9223372036854775807, default: { $ref: data } }
        children: { items: { $ref: "#/components/schemas/Folder" } }
        owner: { $ref: "#/components/schemas/User" }
    User:
      properties:
        manager: { $ref: "#/components/schemas/User" }
`;

async function newMachine() {
  const { databaseUrl, secretKey } = app.settings;
  const machine = await createInstallation({
    DATABASE_URL: databaseUrl,
    HOOKWRIGHT_SECRET_KEY: secretKey,
    HOOKWRIGHT_API_KEY: "",
  });
  onTestFinished(machine.remove);
  function write(name: string, content: string | Buffer) {
    writeFileSync(join(machine.folder, name), content);
    return join(machine.folder, name);
  }
  return { ...machine, write };
}

test("it syncs an OpenAPI document's webhooks on the machine, and the API's own form from elsewhere", async () => {
  const { write, cli } = await newMachine();
  const sync = (...args: string[]) => cli(["event-types", "sync", ...args]);
  const remote = ["--url", app.url, "--key", app.platform.headers.authorization.replace("Bearer ", "")];
  write("api.yaml", DOCUMENT.replaceAll("\n", "\r"));
  const added = "+ folder.moved\n+ folder.renamed\n";
  expect((await sync("api.yaml", "--dry-run", ...remote)).stdout).toContain(`${added}Dry run`);
  expect(await sync("api.yaml")).toMatchObject({ code: 0, stdout: `${added}2 added, 0 changed, 0 removed.\n` });

  const { text, body } = await app.platform.request("GET", "/platform/event-types");
  expect(text).toContain('{"size":9007199254740993,"price":1.10,"made":"2026-09-01",');
  expect(text).toContain('{"maximum":9223372036854775807,"default":{"$ref":"data"}}');
  const user = { $ref: "#/$defs/User" };
  expect(body.eventTypes).toMatchObject([
    {
      description: "A folder was moved.",
      enforceSchema: true,
      schema: {
        properties: { children: { items: { $ref: "#" } }, owner: user },
        $defs: { User: { properties: { manager: user } } },
      },
    },
    { description: "Use folder.moved.", deprecated: true, schema: null, enforceSchema: false },
  ]);

  write("types.json", `\uFEFF${text.replace("A folder", "It").replace("folder.renamed", "folder.named")}`);
  expect((await sync("types.json", ...remote)).stdout).toMatch(
    /^\+ folder.named\n~ folder.moved \(description\)\n- folder.renamed\n/,
  );
  write("api.yaml", DOCUMENT.replace("{ maximum:", "{ type: int, maximum:"));
  expect(await sync("api.yaml", ...remote)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^api.yaml: webhooks.folder.moved.schema.properties.size.type: Must be one of/),
  });
});

test("an example in JSON keeps its bytes, and a bad file's cause is named", async () => {
  const { write, folder } = await newMachine();
  const example = '{ "b":1.0,\n "1": "\\u00e9" }';
  const json = `{"openapi":"3.1.0","webhooks":{"a":{"post":{"requestBody":{"content":{"*/*":{"example":${example}}}}}}}}`;
  expect(String((await readCatalogueFile(write("api.json", json))).body)).toContain(`"example":${example},`);

  await expect(readCatalogueFile(join(folder, "none"))).rejects.toThrow("no such file");
  for (const [content, cause] of [
    ['{"eventTypes":[,]}', /isn't valid JSON/],
    ["eventTypes:\n\t- a", /isn't valid YAML.*line 2/],
    [Buffer.from("eventTypes: []", "utf16le"), /Save it as UTF-8/],
    ["", /Expected `eventTypes`/],
    ["openapi: 3.0.3", /no `webhooks`/],
    [DOCUMENT.replace("schemas/User", "schemas/Unused"), /folder.moved: \$ref other.yaml leads out of this file/],
    [DOCUMENT.replace("examples/Nested", "examples/Gone"), /Gone names nothing/],
    [DOCUMENT.replace("components/pathItems/Renamed", "webhooks/folder.renamed"), /in a circle/],
    [DOCUMENT.replace("deprecated: true", "deprecated: yes"), /deprecated must be true or false/],
  ]) {
    await expect(readCatalogueFile(write("file", content))).rejects.toThrow(cause);
  }
});
