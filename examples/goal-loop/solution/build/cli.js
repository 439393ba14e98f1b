import { clock } from "./clock.js";

console.log(clock(Number(process.argv[2])));
