import { watchers } from "../documents/writes.js";
import { Hooks } from "../hooks.js";
import { track } from "../pending.js";
import { quirks } from "../session.js";
import { strict } from "../strict.js";
import { escapeHTML, parseHTML } from "./forms.js";

export const log = parseHTML(
  `<ol class="chat-log ${quirks.darkChat ? "" : "themed theme-light"}" tabindex="0" aria-label="Chat log"></ol>`,
).firstChild;

/** Text in double brackets is an inline roll, however its HTML was escaped. */
function enrich(content) {
  const texts = [...content.querySelectorAll("*"), content].flatMap((element) => [...element.childNodes]);
  for (const node of texts.filter((one) => one instanceof Text && /\[\[.+?\]\]/.test(one.data))) {
    const link = (part, index) =>
      index % 2 ? Object.assign(document.createElement("a"), { className: "inline-roll", text: "rolled" }) : part;
    node.replaceWith(...node.data.split(/\[\[(.+?)\]\]/).map(link));
  }
}

function body(message) {
  if (!message.isContentVisible) return `<p>${escapeHTML(message.author?.name)} privately rolled some dice</p>`;
  if (!message.isRoll || message.content.includes("<")) return message.content;
  return message.rolls
    .map(({ formula, total }) => `<p class="dice-roll">${escapeHTML(formula)} = <b>${total}</b></p>`)
    .join("");
}

async function draw(message, isNew) {
  // A message is drawn after the hooks of its write.
  await undefined;
  const old = log.querySelector(`[data-message-id="${message.id}"]`);
  if (!game.messages.has(message.id) || !message.visible) return old?.remove();
  const open = message.isContentVisible;
  const whisper = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  const html =
    parseHTML(`<li class="chat-message message flexcol ${whisper && "whisper"} ${message.blind ? "blind" : ""}" data-message-id="${message.id}">
    <header class="message-header flexrow"><span class="message-sender">${escapeHTML(open ? message.alias : message.author?.name)}</span>
      ${whisper && `<span class="whisper-to">To: ${escapeHTML(whisper)}</span>`}
      ${open && message.flavor ? `<span class="flavor-text">${message.flavor}</span>` : ""}</header>
    <div class="message-content">${body(message)}</div></li>`).firstChild;
  enrich(html.querySelector(".message-content"));
  // The element is not in the page yet (API14 hookEvents.renderChatMessageHTML).
  Hooks.callAll("renderChatMessageHTML", message, html, {
    message: message.toObject(),
    user: game.user,
    author: message.author,
  });
  if (old) old.replaceWith(html);
  else log.append(html);
  if (isNew || html === log.lastChild) log.scrollTop = log.scrollHeight;
}

export const chat = strict("ui.chat", {
  element: log,
  updateMessage: (message) => track("chat", draw(message, false)),
  scrollBottom: () => void (log.scrollTop = log.scrollHeight),
});

watchers.push(
  (document, action) => document.documentName === "ChatMessage" && track("chat", draw(document, action === "create")),
);
