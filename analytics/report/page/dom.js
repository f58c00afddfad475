// Elements and wording. Nothing here or elsewhere parses text as HTML, so speeches and names stay text.

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const present = (children) => children.flat(Infinity).filter(Boolean);
export const link = (text, onclick, attributes) => el("button", { class: "link", onclick, ...attributes }, text);
export const controls = (...children) => el("div", { class: "controls" }, children);
export const absent = (title, why) => el("section", { class: "absent" }, el("h2", {}, title), el("p", {}, why));

/** `options` are pairs of a value and its text. */
export function choice(label, options, chosen, change) {
  const onchange = (event) => change(options[event.target.selectedIndex][0]);
  const items = options.map(([value, text]) => el("option", { selected: value === chosen }, text));
  return el(
    "label",
    {},
    el("span", {}, label),
    el("select", { onchange, "aria-label": label, "data-key": label }, items),
  );
}

/** The best of `names`, which are in order of importance: the exact one, then those that contain the words. */
export function matches(names, typed) {
  const wanted = typed.trim().toLowerCase();
  const found = names.filter((name) => name.toLowerCase().includes(wanted));
  const exactness = (name) => (name === typed.trim()) + (name.toLowerCase() === wanted);
  return found.sort((a, b) => exactness(b) - exactness(a));
}

export function searchBox(label, names, value, attributes) {
  const list = el("datalist", { id: `names-${label.replace(/\W/g, "")}` });
  const suggest = ({ target }) =>
    list.replaceChildren(
      ...matches(names, target.value)
        .slice(0, 12)
        .map((name) => el("option", { value: name })),
    );
  const input = el("input", {
    type: "search",
    list: list.id,
    value,
    autocomplete: "off",
    "aria-label": label,
    "data-key": label,
    oninput: suggest,
    onfocus: suggest,
    ...attributes,
  });
  return el("label", {}, el("span", {}, label), input, list);
}

/** Calls `submit` with what was typed in each box. */
export function form(action, boxes, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(...boxes.map((box) => box.querySelector("input").value));
  };
  return el("form", { onsubmit }, boxes, el("button", { "data-key": action }, action));
}

export const whole = (number) => number.toLocaleString("en");
export const counted = (number, one, many = `${one}s`) => `${whole(number)} ${number === 1 ? one : many}`;
export const decimal = (number, digits = 2) => number.toFixed(digits).replace("-", "−");
export const signed = (number, digits = 2) => (number > 0 ? "+" : "") + decimal(number, digits);
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** 2002-10-08 becomes 8 Oct 2002, and 2002-10 becomes Oct 2002. A year or a span of years stays as it is. */
export function dated(text) {
  const [year, month, day] = text.split("-");
  return present([day && Number(day), month && MONTHS[month - 1], year]).join(" ");
}
