// The first screen's form. It can be filled in and sent while Python is still starting.

import { element } from "./curtain.js";
import { bookmark, takeLink } from "./history.js";

/** @returns {(screen: import("./screen.js").Screen) => void} To be called at the game's first picture. */
export function openDoor() {
  const [name, code] = ["name", "code"].map((id) => /** @type {HTMLInputElement} */ (element(id)));
  let address = takeLink();
  const [before, isInvited] = [bookmark(), Boolean(address)];
  let isTyped = false;
  let isSent = false;
  let comeIn = () => {
    isSent = true;
    element("come-in").classList.add("busy");
  };

  const label = () => element("door").classList.toggle("joining", Boolean(address || code.value.trim()));
  label();
  element("door").classList.toggle("invited", isInvited);
  if (!before.length && matchMedia("(hover: hover)").matches) name.focus();
  element("door").addEventListener("input", () => {
    isTyped = true;
    label();
  });
  element("door").addEventListener("submit", (event) => {
    event.preventDefault();
    comeIn();
  });

  return (screen) => {
    const forgetTheLink = () => {
      address = "";
      element("door").classList.remove("invited");
      label();
    };
    comeIn = () => {
      screen.tell("come-in", { name: name.value, code: code.value, address });
      element("come-in").classList.remove("busy");
      forgetTheLink();
    };
    /** @type {string | undefined} */
    let saved;
    screen.game.on("picture", (picture) => {
      const isFirst = saved === undefined;
      if (picture.name !== saved && !(isFirst && name.value)) name.value = picture.name;
      saved = picture.name;
      if (!isFirst) return;
      // Someone who is typing is not interrupted.
      if (isSent) comeIn();
      else if (!isTyped) {
        screen.tell("bookmark", { bookmark: before });
        forgetTheLink();
        if (!before.length && (picture.name || document.activeElement === document.body))
          element("come-in").focus();
      } else if (name.value && name !== document.activeElement) screen.tell("name", { typed: name.value });
    });
    name.addEventListener("change", () => screen.tell("name", { typed: name.value }));
  };
}
