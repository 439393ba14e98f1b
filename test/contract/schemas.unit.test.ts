import { expect, test } from "vitest";
import * as z from "zod/mini";
import { lockSchema } from "../../src/lock/schema.ts";
import { verdictSchema } from "../../src/policy/schema.ts";
import { evidenceFileSchema } from "../../src/policy/shards/schema.ts";

// `npm run schemas` writes these files anew.
test.each([
  ["verdict", verdictSchema],
  ["lock", lockSchema],
  ["evidence", evidenceFileSchema],
])("schemas/%s.schema.json is what the zod schema says", async (name, schema) => {
  // The input side leaves objects open, so that a consumer's copy accepts the fields that a later release adds.
  const generated = { title: `goalcheck ${name}`, ...z.toJSONSchema(schema, { io: "input", reused: "inline" }) };
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot(`../../schemas/${name}.schema.json`);
});
