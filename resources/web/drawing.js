// Draws what console/views/drawing.py has laid out. The page's --unit is the size of one of its pixels.

import { h } from "./dom.js";

const units = (number) => `calc(${number} * var(--unit))`;
const token = (name) => `var(--${name.replace("_", "-")})`;

/** An update keeps an element's style, so the style is its key. */
function styled(element, style) {
  element.dataset.key = Object.values(style).join();
  Object.assign(element.style, style);
  return element;
}

const placed = (element, [x, y, width, height], style) =>
  styled(element, { left: units(x), top: units(y), width: units(width), height: units(height), ...style });

const plate = ([area, fill, outline]) =>
  placed(h("div.plate"), area, {
    background: token(fill),
    border: outline ? `${units("var(--stroke)")} solid ${token(outline)}` : "none",
  });

const word = ([area, text, size, colour, strong, centred]) =>
  placed(
    h(
      `div.fitted${centred ? ".centred" : ""}`,
      h("span", { dir: "auto", "data-size": size, "data-key": text }, text),
    ),
    area,
    { color: token(colour), fontSize: units(size), fontWeight: strong ? 600 : 400 },
  );

export function drawing({ width, height, lines, plates, words }) {
  const path = h("path", { d: lines.map((points) => `M${points.join("L")}`).join("") });
  const joins = h("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, path);
  const size = { width: units(width), height: units(height) };
  return styled(h("div.drawing", joins, plates.map(plate), words.map(word)), size);
}
