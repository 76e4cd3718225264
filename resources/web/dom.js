// Builds and updates the page. Text only ever enters it as text nodes, so a name cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
const EVENTS = ["onclick", "onsubmit", "oninput"];

/** h("button.primary", { onclick }, "Join"). The properties are optional; empty children are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = ["svg", "path"].includes(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.setAttribute("class", classes.join(" ").trim());
  for (const [name, value] of Object.entries(properties)) {
    if (EVENTS.includes(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(rest));
  return element;
}

/** Changes only what differs, so that an update disturbs neither a tap, nor the focus, nor typing. */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) old.replaceWith(node);
    else if (node.nodeType !== Node.TEXT_NODE) morph(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/** An element keeps the style that scripts gave it, since the page's policy forbids setting that attribute. */
function morph(old, fresh) {
  for (const { name } of [...old.attributes])
    if (name !== "style" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of EVENTS) old[name] = fresh[name];
  patch(old, ...fresh.childNodes);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

export const colour = (number) => `c${number % 8}`;

/** In any colour. It is a drawing, since the page's policy forbids a style attribute. */
export const dot = (fill) =>
  h(
    "svg.dot",
    { viewBox: "0 0 2 2", "aria-hidden": "true" },
    h("path", { d: "M0 1a1 1 0 0 0 2 0a1 1 0 0 0-2 0", fill }),
  );
