// npm run link -- FOLDER: links this clone into Foundry's modules. FOLDER is the user data folder, or its Data or modules.
import { existsSync, lstatSync, mkdirSync, symlinkSync, unlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { command, readJson } from "./release.js";

function modulesIn(folder) {
  if (existsSync(join(folder, "Data"))) return join(folder, "Data", "modules");
  if (existsSync(folder) && basename(folder) === "modules") return folder;
  if (["modules", "worlds", "systems"].some((name) => existsSync(join(folder, name)))) return join(folder, "modules");
  throw new Error(`${folder} is not Foundry's data folder: it has no Data, modules, worlds or systems folder.`);
}

command(() => {
  const typed = process.argv.slice(2).join(" ");
  if (!typed) throw new Error("Give Foundry's user data folder: npm run link -- FOLDER");
  const modules = modulesIn(resolve(process.env.INIT_CWD ?? ".", typed));
  const link = join(modules, readJson("module.json").id);
  const there = lstatSync(link, { throwIfNoEntry: false });
  if (there && !there.isSymbolicLink()) throw new Error(`${link} is an installed copy. Uninstall it first.`);
  if (there) unlinkSync(link);
  mkdirSync(modules, { recursive: true });
  symlinkSync(resolve("."), link, "junction");
  console.log(`Linked ${link}. Restart Foundry, then enable Hard Landing in your world.`);
});
