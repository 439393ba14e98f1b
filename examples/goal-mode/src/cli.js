import { toSeconds } from "./duration.js";

console.log(toSeconds(process.argv[2]));
