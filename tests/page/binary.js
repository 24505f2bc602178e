import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const binary = process.env.TAQUIN ?? `${root}target/debug/taquin`;

/** What the command prints. It throws unless the command exits with 0. */
export function taquin(...args) {
  return execFileSync(binary, args, { encoding: "utf8" });
}
