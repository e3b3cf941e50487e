const FOR_ALL = [
  ["Drag a token", "moves it. Hold Ctrl as you let go to set a waypoint"],
  ["Arrow keys, Q, E", "step, lower and raise the selected token"],
  ["Shift-click", "selects one more. A drag from bare ground selects all of yours in its box"],
  ["Right-click a token", "opens its HUD, as does Shift+H for the selected one"],
  ["Double-click a token", "opens its sheet"],
  ["T", "targets the token under the mouse, or stops. Shift+T targets one more"],
  ["Ctrl+Z", "takes back a token's move"],
  ["Right-drag, wheel", "pan and zoom"],
];
const FOR_GMS = [
  [
    "The left column of buttons",
    "picks tokens, tiles, regions, walls or Hard Landing. The next column has that layer's tools",
  ],
  [
    "Drag a tile, region or wall",
    "moves it, on its own layer. Double-click it for its sheet, and right-click a tile for its HUD",
  ],
  ["Delete", "deletes what is selected"],
  ["Alt", "moves a token with no fall"],
];

export const drawHelp = () =>
  `<dl>${[...FOR_ALL, ...(game.user.isGM ? FOR_GMS : [])].map(([how, does]) => `<dt>${how}</dt><dd>${does}</dd>`).join("")}</dl>`;
