export * from "./terms";
