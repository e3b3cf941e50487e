import resolve from "@rollup/plugin-node-resolve";
import terser from "@rollup/plugin-terser";
import typescript from "@rollup/plugin-typescript";

// `npm run typecheck` checks the types; leaving them out here makes the build several times faster.
const compile = () => [resolve(), typescript({ noCheck: true, types: [] })];

export default [
  {
    input: "src/module.ts",
    output: { file: "dist/hard-landing.js", sourcemap: true },
    // Foundry identifies data models and applications by class name.
    plugins: [...compile(), terser({ keep_classnames: true })],
  },
  {
    input: { rules: "src/rules/index.ts", scenario: "src/scenario/index.ts" },
    output: { dir: "dist", chunkFileNames: "[name].js" },
    plugins: compile(),
  },
];
