// Dark or light, as the player has chosen or else as the system has it.

const light = matchMedia("(prefers-color-scheme: light)");
let wish = "auto";

/** @param {string} [chosen] auto, dark or light. */
export function followTheme(chosen = wish) {
  wish = chosen;
  const theme = wish === "auto" ? (light.matches ? "light" : "dark") : wish;
  if (document.documentElement.dataset.theme !== theme) document.documentElement.dataset.theme = theme;
}

light.addEventListener("change", () => followTheme());
followTheme();
