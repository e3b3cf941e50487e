/** The other modules that have a double here, in a file of that name. Its `install` runs after our script, and before `init`. */
export const DOUBLED = ["levels", "monks-active-tiles", "terrain-height-tools", "terrainmapper"];
