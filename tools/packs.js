import { mkdirSync, rmSync } from "node:fs";

rmSync("dist/packs", { recursive: true, force: true });
mkdirSync("dist/packs", { recursive: true });
