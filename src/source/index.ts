export { isParsed, loadParsers, readSource } from "./read.ts";
