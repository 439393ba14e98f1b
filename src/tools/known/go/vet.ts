import { calls } from "../../calls.ts";
import { linter } from "../linter.ts";

export const goVet = linter("go vet", {
  isCalledBy: calls(["go"], { subcommands: ["vet"], valued: ["-C"] }),
  detect: (folder) => (folder.has("go.mod") ? ["go vet ./..."] : []),
});
