// Lights up every view of the node that is pointed at, tapped or focused, wherever on the page.
const SCROLLER = ".sr-drawing, .sr-string code";

function light(target) {
  const source = target?.closest?.(".sr-node");
  const name = source && [...source.classList].find((each) => each.startsWith("sr-node-"));
  for (const lit of document.querySelectorAll(".sr-lit")) lit.classList.remove("sr-lit");
  for (const view of name ? document.getElementsByClassName(name) : []) {
    view.classList.add("sr-lit");
    const scroller = view.closest(SCROLLER);
    if (scroller && !scroller.contains(source)) bringIntoView(view, scroller);
  }
}

// Sideways only: scrolling the page would move the word from under the pointer.
function bringIntoView(view, scroller) {
  const [inner, outer] = [view.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) {
    scroller.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

// The clipboard interface is withheld over plain HTTP, where this still works.
function copy(button) {
  getSelection().selectAllChildren(button.parentElement.querySelector("code"));
  if (document.execCommand("copy")) getSelection().removeAllRanges();
}

// A view is one stop for the Tab key, and the arrow keys move among its words.
const VIEW = ".sr-drawing, .sr-string code, .sr-output";
const stopsIn = (view) => [...view.querySelectorAll("g.sr-node, span[tabindex]")];

function makeReachable() {
  for (const view of document.querySelectorAll(VIEW)) {
    stopsIn(view).forEach((stop, index) => stop.setAttribute("tabindex", index ? "-1" : "0"));
  }
}

// A view may be drawn while the pointer rests on a word, and then no event comes.
function onDrawn() {
  makeReachable();
  const pointed = document.querySelector(".sr-node:hover");
  if (pointed) light(pointed);
}

function onKey(event) {
  const { target, key } = event;
  const view = target.closest?.(VIEW);
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (view && step) {
    event.preventDefault();
    stopsIn(view)[stopsIn(view).indexOf(target) + step]?.focus();
  }
  // Enter sends a single line, as leaving the box does. Shift+Enter starts a second one.
  const isOneLine = target.matches?.(".st-key-typed textarea") && !/[\n\t]/.test(target.value);
  if (isOneLine && key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    target.blur();
    target.focus();
  }
}

export default function () {
  const listening = new AbortController();
  const on = (type, act) => document.addEventListener(type, act, { signal: listening.signal });
  on("pointerover", ({ target }) => light(target.closest?.(".sr-node") ?? document.activeElement));
  on("keydown", onKey);
  on("focusin", ({ target }) => light(target));
  on("click", ({ target }) => (target.matches?.(".sr-copy") ? copy(target) : light(target)));
  const observer = new MutationObserver(onDrawn);
  observer.observe(document.body, { childList: true, subtree: true });
  onDrawn();
  return () => {
    listening.abort();
    observer.disconnect();
  };
}
