// Every page works without this file. It unfolds numbers beside their table, checks as you type, and adds keys.
// The address holds the whole state: its query is the page, and its fragment is what the panel shows.
const TYPING_PAUSE = 250;
const DESK = "/desk/";
const UNFOLDING = "a.number, a.unfolds, a.cite";
const CHOICE = /^(variant|param)\./; // the fields of a working that hold for its page too
const byId = (id) => document.getElementById(id);
const [panel, unfolded] = ["panel", "unfolded"].map(byId);
const pending = new Map();
let shownQuery = location.search;
let opener = null;
let typing;

const addressOf = (form) => {
  const fields = [...new FormData(form)].filter(([, value]) => value);
  return `${form.action}?${new URLSearchParams(fields)}`;
};
const fragmentOf = (address) => {
  const url = new URL(address, location);
  return url.hash || `#${url.pathname.slice(DESK.length)}${url.search}`;
};

// Fetches another page on behalf of `target`. A newer request cancels an older one, so none arrives late.
async function fetchPage(address, target) {
  const request = new AbortController();
  pending.get(target)?.abort();
  pending.set(target, request);
  target.setAttribute("aria-busy", "true");
  let page;
  try {
    const response = await fetch(address, { signal: request.signal });
    if (response.redirected) return location.reload(); // to sign in again
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (request.signal.aborted) return;
    const textContent = "The server did not answer. Is it still running?";
    target.replaceChildren(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent }));
  }
  target.removeAttribute("aria-busy");
  return page;
}

// Shows the outcome of another page in `target`, and says whether that went without an error.
async function load(address, target) {
  const page = await fetchPage(address, target);
  if (!page) return false;
  target.replaceChildren(...page.getElementById("outcome").childNodes);
  arrange(target);
  return !target.querySelector(".error");
}

// Brings the page in line with its address. The menu's links carry the terms, so it is replaced too.
async function refresh() {
  shownQuery = location.search;
  const page = await fetchPage(location.pathname + location.search, byId("outcome"));
  if (!page) return;
  const place = [...document.querySelectorAll(UNFOLDING)].indexOf(opener);
  for (const part of ["header", "main"]) document.querySelector(part).replaceWith(page.querySelector(part));
  arrange(document);
  opener = document.querySelectorAll(UNFOLDING)[place];
  mark(panel.hidden ? null : opener);
}

// A table too wide to fit starts at its latest period. A number cut by an edge would read as another, so it fades.
function arrange(within) {
  for (const box of within.querySelectorAll(".scroll")) {
    const rows = [...box.querySelectorAll("tr:not(.group)")];
    const fade = () => {
      box.classList.toggle("fits", box.firstElementChild.offsetWidth <= box.clientWidth);
      const [names, ...columns] = [...rows[0].cells].map((cell) => cell.getBoundingClientRect());
      const edge = box.getBoundingClientRect().right;
      const cut = columns.map((column) => column.left < names.right - 8 || column.right > edge + 8);
      for (const row of rows) cut.forEach((isCut, n) => row.cells[n + 1].classList.toggle("cut", isCut));
    };
    if (box.matches(".dated, .brief *")) box.scrollLeft = box.scrollWidth;
    box.addEventListener("scroll", fade);
    new ResizeObserver(fade).observe(box);
    // A table is one stop for Tab, and arrow keys move inside it.
    box.querySelectorAll(".number").forEach((number, place) => (number.tabIndex = place ? -1 : 0));
  }
  for (const view of within.querySelectorAll(".views [aria-current]")) view.parentElement.scrollLeft = view.offsetLeft - 80;
}

function mark(link) {
  for (const marked of document.querySelectorAll(`:is(${UNFOLDING})[aria-current]`)) marked.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "true");
}

// A brief's evidence is already on the page.
function showEvidence(id) {
  const { evidence = id, column } = opener?.dataset ?? {};
  unfolded.replaceChildren(...evidence.split(" ").flatMap((each) => [...byId(each).cloneNode(true).children]));
  for (const figure of column ? unfolded.querySelectorAll(".figure") : []) figure.open = column.includes(figure.dataset.period);
}

// Opens or closes the panel, as the fragment says.
function followFragment() {
  const fragment = location.hash.slice(1);
  const isPage = /^(working|line)\?/.test(fragment);
  const wasOpen = !panel.hidden;
  pending.get(unfolded)?.abort();
  unfolded.removeAttribute("aria-busy");
  unfolded.replaceChildren();
  panel.hidden = !isPage && !byId(fragment)?.matches(".exhibit > div");
  if (panel.hidden) {
    mark(null);
    if (wasOpen) opener?.focus();
    return;
  }
  opener ??= [...document.querySelectorAll(UNFOLDING)].find((link) => fragmentOf(link.href) === location.hash);
  mark(opener);
  byId("permalink").href = isPage ? DESK + fragment : location.href;
  panel.focus({ preventScroll: true });
  if (isPage) load(DESK + fragment, unfolded);
  else showEvidence(fragment);
}

// An open panel is one step of history, however many numbers it has shown, so Back closes it.
function unfold(link) {
  if (!panel.contains(link)) opener = link;
  if (panel.hidden) history.pushState({ unfolded: true }, "", fragmentOf(link.href));
  else history.replaceState(history.state, "", fragmentOf(link.href));
  followFragment();
  opener?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function close() {
  if (history.state?.unfolded) return history.back();
  history.replaceState(null, "", location.pathname + location.search);
  followFragment();
}

// A definition or parameter that works in the panel becomes the page's. One that fails stays there to be mended.
async function choose(form) {
  const [working, fields] = [addressOf(form), new FormData(form)];
  if (!(await load(working, unfolded))) return;
  const query = new URLSearchParams(location.search);
  for (const [name, value] of [...fields].filter(([name]) => CHOICE.test(name))) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  history.replaceState(null, "", `?${query}`);
  history.pushState({ unfolded: true }, "", fragmentOf(working));
  byId("permalink").href = working;
  panel.focus({ preventScroll: true });
  refresh();
}

function selectLine(number) {
  const editor = document.querySelector("textarea");
  const lines = editor.value.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  editor.focus();
  editor.setSelectionRange(end - lines.at(-1).length, end);
}

// The nearest number that way, past any empty cell.
function neighbour(number, key) {
  const cell = number.closest("td");
  const rows = cell.closest("table").rows;
  const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
  for (let step = 1; step < rows.length + rows[0].cells.length; step++) {
    const row = rows[cell.parentElement.rowIndex + step * down];
    const found = row?.cells[cell.cellIndex + step * right]?.querySelector(".number");
    if (found) return found;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(UNFOLDING);
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    unfold(link);
  } else if (event.target.matches(".skip")) {
    event.preventDefault();
    (document.querySelector("#outcome .number") ?? byId("outcome")).focus();
  } else if (event.target.closest("#close")) close();
  else if (event.target.dataset.line) selectLine(Number(event.target.dataset.line));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && !panel.hidden) close();
  else if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[role=search] input")?.focus();
  } else if (event.key.startsWith("Arrow") && event.target.matches(".number")) {
    event.preventDefault();
    neighbour(event.target, event.key)?.focus();
  }
});

document.addEventListener("submit", (event) => {
  if (!panel.contains(event.target)) return byId("outcome").setAttribute("aria-busy", "true");
  event.preventDefault();
  choose(event.target);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-live]")) return;
  clearTimeout(typing);
  typing = setTimeout(() => {
    history.replaceState(null, "", addressOf(target.form));
    [shownQuery, opener] = [location.search, null];
    followFragment();
    load(addressOf(target.form), byId("outcome"));
  }, TYPING_PAUSE);
});

addEventListener("pageshow", () => byId("outcome").removeAttribute("aria-busy"));
addEventListener("popstate", () => {
  if (location.hash) opener = null;
  if (location.search !== shownQuery) refresh();
  followFragment();
});

arrange(document);
followFragment();
