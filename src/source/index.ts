export { withParsers } from "./core/parser.ts";
export { followProduct } from "./follow/product.ts";
export { type Renames, type Revision, renamesIn } from "./follow/renames.ts";
export { withAddedProperties } from "./follow/settings.ts";
export { withSkipsLifted } from "./follow/skips.ts";
export { readOutline } from "./outline.ts";
export { parsedAs, readProduct } from "./product/read.ts";
export { isParsed, loadParsers, readSource } from "./read.ts";
export { isSameCode } from "./same-code.ts";
