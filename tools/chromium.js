import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser's path: the CHROMIUM variable, or the first one on the PATH. */
export function findChromium({ CHROMIUM, PATH = "" } = process.env) {
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path));
}
