import { t } from "../../foundry/text";

export interface Finding {
  name: string;
  verdict: "pass" | "fail" | "skip";
  why?: string;
}

export const skipped = (name: string, why: string): Finding => ({
  name,
  verdict: "skip",
  why: t(`SelfCheck.Skip.${why}`),
});

/** Runs one check, which gives what it found wrong. Throwing is a failure too. */
export async function attempt(name: string, check: () => Promise<string[] | Finding>): Promise<Finding> {
  const found = await check().catch((error: unknown) => [String(error)]);
  if (!Array.isArray(found)) return found;
  return found.length ? { name, verdict: "fail", why: found.join("; ") } : { name, verdict: "pass" };
}

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
